#include "scene/write_parts.hpp"

#include <bit>
#include <charconv>
#include <type_traits>

#include "scene/joint_keys.hpp"

namespace carom::scene_file {
namespace {

class PartWriter {
  public:
    PartWriter(JsonWriter& json, std::span<const std::string> layers) : json_(json), layers_(layers) {}

    template <class Struct>
    void put_all(const Struct& source, const Struct& defaults = {}) {
        Keys<Struct>::list([&](std::string_view key, auto member, const Rule& rule = {}) {
            if (rule.required || !same(source.*member, defaults.*member)) {
                this->put(key, source.*member);
            }
        });
    }

    void write(const BodyPart& body) {
        json_.begin_object();
        put_all(body.def);
        put("on_begin", body.on_begin);
        put_list("shapes", body.shapes, body.shapes.size() > 1 ? Layout::line_each : Layout::one_line);
        json_.end();
    }

    void write(const ShapePart& shape) {
        json_.begin_object();
        json_.key(geometry_keys[shape.geometry.index()]);
        std::visit([&](const auto& geometry) { this->write_geometry(geometry); }, shape.geometry);
        put_all(shape.def);
        put_all(shape.def.filter);
        if (!shape.def.materials.empty()) {
            json_.key("materials").begin_list();
            for (const SegmentMaterial& material : shape.def.materials) {
                json_.begin_object();
                put_all(material, default_material(shape.def));
                json_.end();
            }
            json_.end();
        }
        json_.end();
    }

    void write(const JointPart& part) {
        json_.begin_object();
        const auto* rope = std::get_if<LimitJoint>(&part.joint);
        const bool is_pulley = rope != nullptr && rope->pulley;
        put("type", is_pulley ? joint_types.back() : joint_types[part.joint.index()]);
        if (!part.a.empty()) {
            put("a", part.a);
        }
        put("b", part.b);
        if (is_pulley) {
            put_all(PulleyRope{*rope, rope->pulley.value_or(Pulley{})});
        } else {
            std::visit([&](const auto& joint) { this->put_all(joint); }, part.joint);
        }
        put_all(part.def);
        json_.end();
    }

    void write(const IgnoredPart& pair) { json_.value(std::vector{pair.a, pair.b}); }

    void write(const ScriptEntry& entry) {
        json_.begin_object();
        json_.key("step").value(entry.step);
        if (const auto* addition = std::get_if<Addition>(&entry.action)) {
            const bool several = addition->bodies.size() + addition->joints.size() > 1;
            json_.key("add").begin_object();
            put_list("bodies", addition->bodies, several ? Layout::line_each : Layout::one_line);
            put_list("joints", addition->joints, several ? Layout::line_each : Layout::one_line);
            put_list("ignore", addition->ignored, Layout::one_line);
            json_.end();
        } else if (const auto* removal = std::get_if<Removal>(&entry.action)) {
            put("remove", removal->name);
        } else if (const auto* change = std::get_if<Change>(&entry.action)) {
            put("set", change->body);
            put_all(*change);
        } else if (const auto* explosion = std::get_if<Explosion>(&entry.action)) {
            put("explode", *explosion);
        }
        json_.end();
    }

  private:
    // The state hash tells -0 from 0.
    static bool same(float a, float b) { return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b); }
    static bool same(Vec2 a, Vec2 b) { return same(a.x, b.x) && same(a.y, b.y); }
    template <class T>
    static bool same(const T& a, const T& b) {
        return a == b;
    }

    template <class T>
    void put(std::string_view key, const std::optional<T>& value) {
        if (value) {
            put(key, *value);
        }
    }

    template <class T>
    void put(std::string_view key, const T& value) {
        json_.key(key);
        if constexpr (std::is_enum_v<T>) {
            json_.value(words_for(value)[static_cast<std::size_t>(value)]);
        } else if constexpr (std::is_same_v<T, Categories>) {
            write_categories(value);
        } else if constexpr (Nested<T>) {
            json_.begin_object();
            put_all(value);
            json_.end();
        } else {
            json_.value(value);
        }
    }

    template <class Part>
    void put_list(std::string_view key, const std::vector<Part>& parts, Layout layout) {
        if (parts.empty()) {
            return;
        }
        json_.key(key).begin_list(layout);
        for (const Part& part : parts) {
            write(part);
        }
        json_.end();
    }

    void write_categories(Categories bits) {
        constexpr Categories largest_plain = 255;
        if (bits == all_categories) {
            json_.value("all");
        } else if (!layers_.empty() && static_cast<std::size_t>(std::bit_width(bits)) <= layers_.size()) {
            json_.begin_list();
            for (; bits != 0; bits &= bits - 1) {
                json_.value(layers_[static_cast<std::size_t>(std::countr_zero(bits))]);
            }
            json_.end();
        } else if (bits <= largest_plain) {
            json_.value(bits);
        } else {
            std::array<char, 16> digits{};
            char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr;
            json_.value(std::string("0x").append(digits.data(), end));
        }
    }

    void put_radius(float radius) {
        if (radius != 0) {
            put("radius", radius);
        }
    }

    void write_geometry(const Circle& circle) { json_.value(circle.radius); }
    void write_geometry(const Segment& segment) { json_.value(std::vector{segment.a, segment.b}); }

    void write_geometry(const Box& box) {
        json_.value(Vec2{box.width, box.height});
        put_radius(box.radius);
    }

    void write_geometry(const Polygon& polygon) {
        json_.value(polygon.points);
        put_radius(polygon.radius);
    }

    void write_geometry(const Capsule& capsule) {
        json_.value(std::vector{capsule.a, capsule.b});
        put("radius", capsule.radius);
    }

    void write_geometry(const Chain& chain) {
        json_.value(chain.points);
        if (chain.loop) {
            put("loop", true);
        }
        if (chain.solid_side != Side::both) {
            put("solid_side", chain.solid_side);
        }
    }

    JsonWriter& json_;
    std::span<const std::string> layers_;
};

}  // namespace

SceneWriter::SceneWriter(const WorldDef& def, const SceneSettings& settings, std::vector<std::string> layers)
    : layers_(std::move(layers)) {
    json_.begin_object(Layout::line_each);
    json_.key("carom").value(format_version);
    if (def.gravity != default_gravity(def)) {
        json_.key("gravity").value(def.gravity);
    }
    PartWriter(json_, layers_).put_all(settings);
    PartWriter(json_, layers_).put_all(def);
    if (!layers_.empty()) {
        json_.key("layers").value(layers_);
    }
}

void SceneWriter::enter(std::string_view section) {
    if (section == section_) {
        return;
    }
    if (!section_.empty()) {
        json_.end();
    }
    section_ = section;
    if (!section.empty()) {
        json_.key(section).begin_list(Layout::line_each);
    }
}

void SceneWriter::add(const BodyPart& body) {
    enter("bodies");
    PartWriter(json_, layers_).write(body);
}

void SceneWriter::add(const JointPart& joint) {
    enter("joints");
    PartWriter(json_, layers_).write(joint);
}

void SceneWriter::add(const IgnoredPart& pair) {
    enter("ignore");
    PartWriter(json_, layers_).write(pair);
}

void SceneWriter::add(const ScriptEntry& entry) {
    enter("script");
    PartWriter(json_, layers_).write(entry);
}

std::string SceneWriter::finish() {
    enter({});
    json_.end();
    return json_.take();
}

std::string write_script(const Script& script) {
    JsonWriter json;
    json.begin_list();
    for (const ScriptEntry& entry : script) {
        PartWriter(json, {}).write(entry);
    }
    json.end();
    return json.take();
}

}  // namespace carom::scene_file
