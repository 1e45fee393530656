// Joints. Their parameters cross as a list of numbers, in the order of src/model/joint-kinds.ts, where NaN is "none".
#include "session.hpp"

#include <cmath>
#include <limits>

namespace carom::js {

namespace {

class Reader {
  public:
    template <class... Fields>
    void operator()(Fields&... fields) {
        (read(fields), ...);
    }

  private:
    float next() { return static_cast<float>(exchange().numbers[position_++]); }

    void read(bool& field) { field = next() != 0; }
    void read(float& field) {
        const float value = next();
        field = std::isnan(value) ? field : value;
    }
    void read(Vec2& field) { (*this)(field.x, field.y); }
    template <class T>
    void read(std::optional<T>& field) {
        const bool given = !std::isnan(exchange().numbers[position_]);
        read(field.emplace());
        if (!given) {
            field.reset();
        }
    }

    std::size_t position_ = 0;
};

class Writer {
  public:
    template <class... Fields>
    void operator()(const Fields&... fields) {
        (write(fields), ...);
    }

  private:
    static constexpr float none = std::numeric_limits<float>::quiet_NaN();

    void write(float field) { exchange().numbers[position_++] = field; }
    void write(Vec2 field) { (*this)(field.x, field.y); }
    void write(std::optional<float> field) { write(field.value_or(none)); }
    void write(std::optional<Vec2> field) { write(field.value_or(Vec2{none, none})); }

    std::size_t position_ = 0;
};

void fields(auto& io, FixedJoint& j) { io(j.anchor, j.anchor_a, j.anchor_b, j.reference_angle); }
void fields(auto& io, PinJoint& j) {
    io(j.anchor, j.anchor_a, j.anchor_b, j.reference_angle, j.min_angle, j.max_angle, j.motor_rate, j.max_motor_torque);
}
void fields(auto& io, DistanceJoint& j) { io(j.anchor_a, j.anchor_b, j.length); }
void fields(auto& io, LimitJoint& j) { io(j.anchor_a, j.anchor_b, j.min, j.max); }
void fields(auto& io, SpringJoint& j) { io(j.anchor_a, j.anchor_b, j.rest_length, j.stiffness, j.damping); }
void fields(auto& io, RotarySpringJoint& j) { io(j.rest_angle, j.stiffness, j.damping); }
void fields(auto& io, RotaryLimitJoint& j) { io(j.min, j.max); }
void fields(auto& io, RatchetJoint& j) { io(j.tooth, j.phase); }
void fields(auto& io, GearJoint& j) { io(j.ratio, j.phase); }
void fields(auto& io, MotorJoint& j) { io(j.rate); }
void fields(auto& io, GrooveJoint& j) { io(j.start, j.end, j.anchor_b); }
void fields(auto& io, SliderJoint& j) {
    io(j.anchor, j.anchor_a, j.anchor_b, j.axis, j.reference_angle, j.min, j.max, j.motor_speed, j.max_motor_force);
}
void fields(auto& io, WheelJoint& j) {
    io(j.anchor, j.anchor_a, j.anchor_b, j.axis, j.stiffness, j.damping, j.min, j.max, j.motor_rate,
       j.max_motor_torque);
}
void fields(auto& io, MouseJoint& j) { io(j.target, j.anchor_b, j.frequency, j.damping_ratio); }

template <std::size_t Index = 0>
Joint joint_of_kind(std::size_t kind) {
    if constexpr (Index + 1 < std::variant_size_v<Joint>) {
        if (kind != Index) {
            return joint_of_kind<Index + 1>(kind);
        }
    }
    return Joint(std::in_place_index<Index>);
}

}  // namespace

// Gives the joint the parameters in the exchange, and creates it if its handle is null.
CAROM_EXPORT(defineJoint) Handle define_joint(Session* session, Handle handle, Handle a, Handle b, std::size_t kind) {
    World& world = session->world;
    Joint joint = joint_of_kind(kind);
    JointDef def;
    Reader reader;
    std::visit([&](auto& parameters) { fields(reader, parameters); }, joint);
    reader(def.collide, def.max_force, def.max_torque, def.break_force, def.break_torque);

    const auto id = to_id<JointId>(handle);
    if (!id) {
        const JointId created = world.create_joint(to_id<BodyId>(a), to_id<BodyId>(b), joint, def);
        for (const Handle body : {a, b}) {
            if (created && body != 0) {
                mark_shapes_for_feel(world, to_id<BodyId>(body));
            }
        }
        return to_handle(created);
    }
    return world.set_joint(id, joint) && (world.def(id) == def || world.set_def(id, def)) ? handle : 0;
}

// Overwrites the parameters that defineJoint has just read with what the engine measured.
CAROM_EXPORT(readJoint) void read_joint(Session* session, Handle handle) {
    Joint joint = session->world.joint(to_id<JointId>(handle));
    Writer writer;
    std::visit([&](auto& parameters) { fields(writer, parameters); }, joint);
}

CAROM_EXPORT(readReaction) void read_reaction(Session* session, Handle handle) {
    const JointReaction reaction = session->world.reaction(to_id<JointId>(handle));
    exchange().numbers = {reaction.force.x, reaction.force.y, reaction.torque};
}

CAROM_EXPORT(destroyJoint) void destroy_joint(Session* session, Handle handle) {
    const auto joint = to_id<JointId>(handle);
    if (session->world.exists(joint)) {
        session->world.destroy(joint);
    }
}

}  // namespace carom::js
