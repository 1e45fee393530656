// The engine's joints, behind carom's Joint and Matter's rigid constraints.
#include "session.hpp"

#include <cmath>
#include <limits>

namespace carom::js {

namespace {

struct Reader {
    const double* next;

    template <class... Fields>
    void operator()(Fields&... fields) {
        (read(fields), ...);
    }

    void read(bool& field) { field = *next++ != 0; }
    void read(float& field) {
        const double value = *next++;
        field = std::isnan(value) ? field : static_cast<float>(value);
    }
    void read(Vec2& field) { (*this)(field.x, field.y); }
    template <class T>
    void read(std::optional<T>& field) {
        const bool given = !std::isnan(*next);
        read(field.emplace());
        if (!given) {
            field.reset();
        }
    }
};

struct Writer {
    static constexpr float none = std::numeric_limits<float>::quiet_NaN();
    double* next;

    template <class... Fields>
    void operator()(const Fields&... fields) {
        (write(fields), ...);
    }

    void write(float field) { *next++ = field; }
    void write(Vec2 field) { (*this)(field.x, field.y); }
    void write(std::optional<float> field) { write(field.value_or(none)); }
    void write(std::optional<Vec2> field) { write(field.value_or(Vec2{none, none})); }
};

BodyId id_of(const Session& session, int body) { return body == no_row ? BodyId{} : session.bodies.own[body].id; }

bool is_between(const Session& session, const Hold& held, int body_a, int body_b) {
    return held.a == id_of(session, body_a) && held.b == id_of(session, body_b) && session.world.exists(held.id);
}

// The row then has the parameters as the engine measured them.
bool define_joint(Session& session, JointRow& row, Hold& held) {
    Reader reader{row.values};
    Joint joint;
    JointDef def;
    with_joint_of_kind(static_cast<int>(row.kind), [&](auto parameters) {
        fields(reader, parameters);
        joint = parameters;
    });
    fields(reader, def);
    if (!hold(session, held, static_cast<int>(row.body_a), static_cast<int>(row.body_b), joint, def)) {
        return false;
    }
    Writer writer{row.measured};
    joint = session.world.joint(held.id);
    with_joint_of_kind(static_cast<int>(row.kind),
                       [&](auto kind) { fields(writer, *std::get_if<decltype(kind)>(&joint)); });
    return true;
}

}  // namespace

// Notes the bodies as jointed. Returns false if the engine's joint has yet to be made.
bool keep_holding(Session& session, const Hold& held, int body_a, int body_b) {
    for (const int body : {body_a, body_b}) {
        if (body != no_row) {
            session.bodies.own[body].jointed = true;
        }
    }
    return held.refused || is_between(session, held, body_a, body_b);
}

bool hold(Session& session, Hold& held, int body_a, int body_b, const Joint& joint, const JointDef& def) {
    World& world = session.world;
    const auto kind = static_cast<int>(joint.index());
    if (is_between(session, held, body_a, body_b) && held.kind == kind) {
        return world.set_joint(held.id, joint) && (world.def(held.id) == def || world.set_def(held.id, def));
    }
    let_go(session, held);
    const BodyId a = id_of(session, body_a);
    const BodyId b = id_of(session, body_b);
    const JointId id = world.create_joint(a, b, joint, def);
    held = {id, a, b, kind, 0, !id};
    return !held.refused;
}

void let_go(Session& session, Hold& held) {
    if (held.id && session.world.exists(held.id)) {
        session.world.destroy(held.id);
    }
    held = {};
}

bool update_joints(Session& session) {
    for (int index = 0; index < session.joints.size(); ++index) {
        JointRow& row = session.joints.rows[index];
        Hold& held = session.joints.own[index];
        const bool changed = std::exchange(row.changes, 0) != 0;
        if (row.holds == 0) {
            let_go(session, held);
        } else if ((!keep_holding(session, held, static_cast<int>(row.body_a), static_cast<int>(row.body_b)) ||
                    changed) &&
                   !define_joint(session, row, held)) {
            return blame(false, TableId::joint, index);
        }
    }
    return true;
}

void report_joints(Session& session) {
    for (int index = 0; index < session.joints.size(); ++index) {
        JointRow& row = session.joints.rows[index];
        const JointId joint = session.joints.own[index].id;
        row.broken = joint && !session.world.exists(joint) ? 1 : 0;
        if (joint && row.broken == 0) {
            const JointReaction reaction = session.world.reaction(joint);
            row.force_x = reaction.force.x / force_scale;
            row.force_y = reaction.force.y / force_scale;
            row.torque = reaction.torque / force_scale;
        }
    }
}

}  // namespace carom::js
