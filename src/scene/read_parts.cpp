#include "scene/read_parts.hpp"

#include <algorithm>
#include <utility>

#include "scene/joint_keys.hpp"
#include "scene/text.hpp"

namespace carom::scene_file {
namespace {

template <class Variant, std::size_t Index = 0>
Variant make_alternative(std::size_t index) {
    if constexpr (Index + 1 < std::variant_size_v<Variant>) {
        if (index != Index) {
            return make_alternative<Variant, Index + 1>(index);
        }
    }
    return Variant(std::in_place_index<Index>);
}

// Keys of which an object must have exactly one.
class OneOf {
  public:
    OneOf(ObjectReader& reader, std::span<const std::string_view> keys) : keys_(keys) {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (const std::optional<JsonValue> value = reader.find(keys[i])) {
                (chosen_ ? second_index_ : index_) = i;
                chosen_ = chosen_ ? chosen_ : value;
            }
        }
    }

    [[nodiscard]] const std::optional<JsonValue>& chosen() const { return chosen_; }
    [[nodiscard]] std::size_t index() const { return index_; }

    void refuse_two(JsonValue object) const {
        if (second_index_ != 0) {
            object.fail(in_quotes(keys_[index_]) + " and " + in_quotes(keys_[second_index_]) +
                        " cannot go together; give each its own { }");
        }
    }

    void refuse_none(JsonValue object) const {
        if (!chosen_) {
            object.fail("expected one of the keys " + listed(keys_, "or"));
        }
    }

  private:
    std::span<const std::string_view> keys_;
    std::optional<JsonValue> chosen_;
    std::size_t index_ = 0;
    std::size_t second_index_ = 0;
};

void read_ends(JsonValue value, Vec2& a, Vec2& b) {
    if (value.kind() != JsonKind::list || value.size() != 2) {
        value.reject("a list of two points");
        return;
    }
    read(value.first(), a);
    read(value.first().next(), b);
}

void read_geometry(JsonValue value, ObjectReader& /*shape*/, Circle& circle) {
    read(value, circle.radius);
    enforce(value, circle.radius, positive);
}

void read_geometry(JsonValue value, ObjectReader& shape, Box& box) {
    Vec2 size;
    read(value, size);
    box = {.width = size.x, .height = size.y};
    shape.get("radius", box.radius, not_negative);
}

void read_geometry(JsonValue value, ObjectReader& shape, Polygon& polygon) {
    read(value, polygon.points);
    shape.get("radius", polygon.radius, not_negative);
}

void read_geometry(JsonValue value, ObjectReader& shape, Capsule& capsule) {
    read_ends(value, capsule.a, capsule.b);
    shape.get("radius", capsule.radius, required_positive);
}

void read_geometry(JsonValue value, ObjectReader& /*shape*/, Segment& segment) {
    read_ends(value, segment.a, segment.b);
}

void read_geometry(JsonValue value, ObjectReader& shape, Chain& chain) {
    read(value, chain.points);
    shape.get("loop", chain.loop);
    shape.get("solid_side", chain.solid_side);
}

void read_materials(JsonValue list, ShapeDef& def) {
    list.for_each([&](JsonValue value) {
        ObjectReader reader(value, "a segment's material");
        reader.get_all(def.materials.emplace_back(default_material(def)));
        reader.finish();
    });
}

ShapePart read_shape(JsonValue value, Layers layers) {
    ShapePart shape;
    ObjectReader reader(value, "a shape", layers);
    const OneOf geometry(reader, geometry_keys);
    geometry.refuse_two(value);
    if (const std::optional<JsonValue>& form = geometry.chosen()) {
        shape.geometry = make_alternative<Geometry>(geometry.index());
        std::visit([&](auto& target) { read_geometry(*form, reader, target); }, shape.geometry);
    }
    reader.get_all(shape.def);
    reader.get_all(shape.def.filter);
    if (const std::optional<JsonValue> materials = reader.find("materials")) {
        read_materials(*materials, shape.def);
    }
    if (!geometry.chosen()) {
        static_cast<void>(reader.find("solid_side"));
        static_cast<void>(reader.find("radius"));
        static_cast<void>(reader.find("loop"));
    } else if (std::holds_alternative<Circle>(shape.geometry) && value.find("radius")) {
        value.fail(R"(a circle's radius is the value of "circle")", ".radius");
    }
    reader.finish();
    geometry.refuse_none(value);
    return shape;
}

Addition read_addition(JsonValue value, Layers layers) {
    Addition addition;
    ObjectReader reader(value, "an addition");
    if (const std::optional<JsonValue> bodies = reader.find("bodies")) {
        bodies->for_each([&](JsonValue body) { addition.bodies.push_back(read_body(body, layers)); });
    }
    if (const std::optional<JsonValue> joints = reader.find("joints")) {
        joints->for_each([&](JsonValue joint) { addition.joints.push_back(read_joint(joint)); });
    }
    if (const std::optional<JsonValue> pairs = reader.find("ignore")) {
        pairs->for_each([&](JsonValue pair) { addition.ignored.push_back(read_ignored(pair)); });
    }
    reader.finish();
    return addition;
}

ScriptEntry read_entry(JsonValue value, Layers layers) {
    static constexpr Words<4> action_keys{"add", "remove", "set", "explode"};
    ScriptEntry entry;
    ObjectReader reader(value, "a script entry", layers);
    std::int64_t step = 1;
    reader.get("step", step, required);
    if (step < 1) {
        value.fail("steps are numbered from 1, found " + std::to_string(step), ".step");
    }
    entry.step = static_cast<std::uint64_t>(step);

    const OneOf action(reader, action_keys);
    action.refuse_two(value);
    const std::optional<JsonValue>& operand = action.chosen();
    if (operand && action_keys[action.index()] == "add") {
        entry.action = read_addition(*operand, layers);
    } else if (operand && action_keys[action.index()] == "remove") {
        Removal removal;
        read(*operand, removal.name);
        entry.action = std::move(removal);
    } else if (operand && action_keys[action.index()] == "explode") {
        reader.assign(*operand, entry.action.emplace<Explosion>());
    } else {
        Change change;
        if (operand) {
            read(*operand, change.body);
        }
        reader.get_all(change);
        entry.action = std::move(change);
    }
    reader.finish();
    action.refuse_none(value);
    return entry;
}

}  // namespace

BodyPart read_body(JsonValue value, Layers layers) {
    BodyPart body;
    ObjectReader reader(value, "a body");
    reader.get_all(body.def);
    reader.get("on_begin", body.on_begin);
    const std::optional<JsonValue> shapes = reader.find("shapes");
    for (const std::string_view key : geometry_keys) {
        if (!shapes && value.find(key)) {
            value.fail("a body has no " + in_quotes(key) + R"( of its own; put it in "shapes": [{ }])");
        }
    }
    reader.finish();
    if (shapes) {
        shapes->for_each([&](JsonValue shape) { body.shapes.push_back(read_shape(shape, layers)); });
    }
    return body;
}

JointPart read_joint(JsonValue value) {
    JointPart part;
    const std::optional<JsonValue> type = value.find("type");
    const std::size_t type_index = type ? read_choice(*type, joint_types) : 0;
    const std::string what = type ? "a " + std::string(joint_types[type_index]) + " joint" : "a joint";
    ObjectReader reader(value, what);
    if (!reader.find("type")) {
        Nearest nearest("type");
        JsonValue key = value.first();
        for (std::size_t i = 0; value.ok() && i < value.size(); ++i, key = key.next().next()) {
            nearest.consider(key.text());
        }
        value.fail((nearest.is_close() ? "unknown key " + in_quotes(nearest.best()) + "; " : "") +
                   R"(a joint needs the key "type": )" + listed(joint_types, "or"));
        return part;
    }
    reader.get("a", part.a);
    reader.get("b", part.b, required);
    reader.get_all(part.def);
    if (type_index == std::variant_size_v<Joint>) {
        PulleyRope rope;
        reader.get_all(rope);
        part.joint.emplace<LimitJoint>(rope).pulley = static_cast<const Pulley&>(rope);
    } else {
        part.joint = make_alternative<Joint>(type_index);
        std::visit([&](auto& joint) { reader.get_all(joint); }, part.joint);
    }
    reader.finish();
    if (value.find("anchor") && (value.find("anchor_a") || value.find("anchor_b"))) {
        value.fail(R"(give either "anchor", a world point, or "anchor_a" and "anchor_b", but not both)");
    }
    if (part.a.empty() && value.find("a")) {
        value.fail(R"(expected a body's name; leave "a" out to join to the fixed world)", ".a");
    }
    return part;
}

IgnoredPart read_ignored(JsonValue value) {
    IgnoredPart part;
    if (value.kind() != JsonKind::list || value.size() != 2) {
        value.reject("a list of two bodies' names");
    } else {
        read(value.first(), part.a);
        read(value.first().next(), part.b);
    }
    return part;
}

Script read_script(JsonValue value, Layers layers) {
    Script script;
    value.for_each([&](JsonValue entry) {
        script.push_back(read_entry(entry, layers));
        script.back().index = script.size() - 1;
    });
    std::ranges::sort(script, {}, [](const ScriptEntry& entry) { return std::pair(entry.step, entry.index); });
    return script;
}

}  // namespace carom::scene_file
