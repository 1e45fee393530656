#include "import/tiled/physics.hpp"

#include "import/fields.hpp"

#include <utility>

namespace carom::importing::tiled {
namespace {

class Values {
  public:
    Values(const Properties& properties, Report& report) : properties_(properties), report_(report) {}

    // Sets `target` if the property is there and `convert` accepts it. Tiled shows an unset string as empty.
    template <class Target, class Convert>
    void read(std::string_view name, Target& target, std::string_view wanted, Convert convert) const {
        const auto found = properties_.find(fold(name));
        if (found == properties_.end() || trim(found->second.value).empty()) {
            return;
        }
        const Property& property = found->second;
        if (const auto value = convert(trim(property.value))) {
            target = *value;
        } else {
            report_.warn(property.place, "the property " + in_quotes(property.name) + " is ignored: it must be " +
                                             std::string(wanted) + ", not " + in_quotes(property.value));
        }
    }

    template <class Target>
    void flag(std::string_view name, Target& target) const {
        read(name, target, "true or false", to_flag);
    }

    template <class Target>
    void number(std::string_view name, Target& target, float min = -unlimited) const {
        read(name, target, min == 0 ? "a number of at least 0" : "a number", [min](std::string_view text) {
            const auto value = to_number(text);
            return value && *value >= min ? std::optional(static_cast<float>(*value)) : std::nullopt;
        });
    }

    template <class Integer, class Target>
    void integer(std::string_view name, Target& target) const {
        read(name, target, "a whole number", [](std::string_view text) {
            const auto value = to_integer(text);
            return value && std::in_range<Integer>(*value) ? std::optional(static_cast<Integer>(*value)) : std::nullopt;
        });
    }

  private:
    const Properties& properties_;
    Report& report_;
};

std::optional<BodyType> to_body_type(std::string_view text) {
    const std::string word = fold(text);
    if (word == "static" || word == "fixed") {
        return BodyType::fixed;
    }
    if (word == "dynamic" || word == "kinematic") {
        return word == "dynamic" ? BodyType::dynamic : BodyType::kinematic;
    }
    return std::nullopt;
}

// The inner optional is empty for a shape that is solid from all sides.
std::optional<std::optional<Vec2>> to_one_way(std::string_view text) {
    const std::string word = fold(text);
    if (to_flag(text) == false) {
        return std::optional<Vec2>();
    }
    if (word == "up" || word == "down" || to_flag(text) == true) {
        return Vec2{0, word == "down" ? 1.0F : -1.0F};
    }
    if (word == "left" || word == "right") {
        return Vec2{word == "left" ? -1.0F : 1.0F, 0};
    }
    return std::nullopt;
}

std::optional<Categories> to_categories(std::string_view text, World& world) {
    if (const auto bits = to_integer(text)) {
        return static_cast<Categories>(*bits);
    }
    if (text == "all" || text == "none") {
        return text == "all" ? all_categories : 0;
    }
    world.layer("default");  // The first name goes to the category that every other shape has.
    Categories categories = 0;
    for (const std::string_view name : split(text, ",|")) {
        const Categories layer = to_number(name) ? 0 : world.layer(name);
        if (layer == 0) {
            return std::nullopt;
        }
        categories |= layer;
    }
    return categories;
}

}  // namespace

Physics::Physics(const std::vector<std::string>& solid_properties, World& world, Report& report)
    : world_(world), report_(report) {
    solid_keys_.insert(solid_keys_.begin(), solid_properties.begin(), solid_properties.end());
}

std::optional<bool> Physics::solid(const Properties& properties) const {
    std::optional<bool> solid;
    for (const std::string& key : solid_keys_) {
        Values(properties, report_).flag(key, solid);
    }
    return solid;
}

std::optional<BodyType> Physics::body_type(const Properties& properties) const {
    std::optional<BodyType> type;
    Values(properties, report_).read("bodyType", type, "static, kinematic or dynamic", [&type](std::string_view text) {
        type = BodyType::fixed;  // Whatever the value, there is a body.
        return to_body_type(text);
    });
    return type;
}

BodyDef Physics::body(const Properties& properties) const {
    const Values values(properties, report_);
    BodyDef def{.type = body_type(properties).value_or(BodyType::fixed)};
    values.integer<Tag>("tag", def.tag);
    if (def.type == BodyType::fixed) {
        return def;
    }
    values.number("velocityX", def.velocity.x);
    values.number("velocityY", def.velocity.y);
    values.number("angularVelocity", def.angular_velocity);
    values.number("linearDamping", def.linear_damping, 0);
    values.number("angularDamping", def.angular_damping, 0);
    values.number("gravityScale", def.gravity_scale);
    values.number("mass", def.mass, 0);
    values.flag("fixedRotation", def.fixed_rotation);
    values.flag("bullet", def.bullet);
    values.flag("awake", def.awake);
    if (def.mass == 0.0F) {
        def.mass.reset();  // A class's member that was never set.
    }
    return def;
}

ShapeDef Physics::shape(const Properties& properties) const {
    const Values values(properties, report_);
    ShapeDef def;
    values.number("density", def.density, 0);
    values.number("friction", def.friction, 0);
    values.number("restitution", def.restitution, 0);
    values.flag("isSensor", def.sensor);
    values.flag("sensor", def.sensor);
    values.read("oneWay", def.one_way, "true, false, up, down, left or right", to_one_way);
    values.number("surfaceVelocityX", def.surface_velocity.x);
    values.number("surfaceVelocityY", def.surface_velocity.y);
    values.integer<Tag>("tag", def.tag);
    values.integer<std::int32_t>("group", def.filter.group);
    const auto categories = [this](std::string_view text) { return to_categories(text, world_); };
    constexpr std::string_view wanted = "a whole number, or names of at most 64 layers";
    values.read("category", def.filter.category, wanted, categories);
    values.read("mask", def.filter.mask, wanted, categories);
    values.read("contactTest", def.filter.contact_test, wanted, categories);
    return def;
}

}  // namespace carom::importing::tiled
