#include "import/tiled/physics.hpp"

#include "import/fields.hpp"

#include <array>
#include <span>
#include <utility>

namespace carom::importing::tiled {
namespace {

using Keys = std::span<const char* const>;

constexpr std::array body_keys{"bodyType",       "velocityX",    "velocityY", "angularVelocity", "linearDamping",
                               "angularDamping", "gravityScale", "mass",      "fixedRotation",   "bullet",
                               "awake",          "lockX",        "lockY",     "canSleep"};
// Without `category`, `group`, `mask` and `tag`, which a game may well mean otherwise.
constexpr std::array other_keys{"solid",        "density",  "friction",          "restitution",
                                "sensor",       "oneWay",   "surfaceVelocityX",  "surfaceVelocityY",
                                "categoryBits", "maskBits", "groupIndex",        "gravity",
                                "gravityX",     "gravityY", "rollingResistance", "surfaceSpeed"};
constexpr std::array field_keys{"fieldDensity",    "fieldDrag",     "fieldFlowX",   "fieldFlowY",
                                "fieldAttraction", "fieldGravityX", "fieldGravityY"};
// What other engines call things that no property sets.
constexpr std::array foreign_keys{"restitutionThreshold", "frictionAir", "frictionStatic", "elasticity",
                                  "bounciness",           "bounce",      "inertia",        "isStatic"};

class Values {
  public:
    Values(const Properties& properties, Report& report) : properties_(properties), report_(report) {}

    // Null if the property is not set. Tiled shows an unset string as empty.
    [[nodiscard]] const Property* find(std::string_view name) const {
        const std::string key = fold(name);
        if (const auto stray = properties_.find(stray_key(key)); stray != properties_.end()) {
            const std::string& full_name = stray->second.name;
            report_.warn_once(stray->second.place,
                              "the property " + in_quotes(full_name) + " is ignored: " +
                                  (full_name.find("[].") != std::string::npos
                                       ? "it is in a list"
                                       : "members count only in a property or a class about physics, such as one "
                                         "called \"physics\""));
        }
        const auto found = properties_.find(key);
        if (found == properties_.end()) {
            return nullptr;
        }
        const Property& property = found->second;
        return property.is_list || !property.enum_name.empty() || !trim(property.value).empty() ? &property : nullptr;
    }

    void ignore(const Property& property, std::string_view why) const {
        report_.warn(property.place, "the property " + in_quotes(property.name) + " is ignored: " + std::string(why));
    }

    void ignore_all(Keys names, std::string_view why) const {
        for (const char* name : names) {
            if (const Property* property = find(name)) {
                ignore(*property, why);
            }
        }
    }

    // Sets `target` if the property is there and `convert` accepts it.
    template <class Target, class Convert>
    void read(std::string_view name, Target& target, std::string_view wanted, Convert convert) const {
        const Property* property = find(name);
        if (property == nullptr || (!property->is_list && trim(property->value).empty())) {
            return;
        }
        if (const auto value = convert(trim(property->value)); value && !property->is_list) {
            target = *value;
        } else {
            ignore(*property, "it must be " + std::string(wanted) + ", not " +
                                  (property->is_list ? "a list" : in_quotes(property->value)));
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

// Empty if it would do nothing, as when all that is set is a class's zeros.
std::optional<Field> read_field(const Values& values) {
    Field field;
    values.number("fieldDensity", field.density, 0);
    values.number("fieldDrag", field.drag, 0);
    values.number("fieldFlowX", field.flow.x);
    values.number("fieldFlowY", field.flow.y);
    values.number("fieldAttraction", field.attraction);
    for (const auto& [name, axis] : {std::pair("fieldGravityX", &Vec2::x), std::pair("fieldGravityY", &Vec2::y)}) {
        std::optional<float> value;
        values.number(name, value);
        if (value && (*value != 0 || !values.find(name)->is_member)) {
            field.gravity = field.gravity.value_or(Vec2{});
            (*field.gravity).*axis = *value;
        }
    }
    if (field.flow != Vec2{} && field.drag == 0) {
        values.ignore_all(std::array{"fieldFlowX", "fieldFlowY"}, "a flow acts only through a \"fieldDrag\"");
        field.flow = {};
    }
    return field == Field{} ? std::nullopt : std::optional(field);
}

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

// A list is the union of its items. An empty one, like an enum of flags with none ticked, is no category.
std::optional<Categories> to_categories(std::string_view text, bool is_list, World& world) {
    if (const auto bits = to_integer(text)) {
        return static_cast<Categories>(*bits);
    }
    if (text == "all" || text == "none") {
        return text == "all" ? all_categories : 0;
    }
    Categories categories = 0;
    for (const std::string_view item : split(text, is_list ? "," : ",|")) {
        std::optional<Categories> bits;
        if (is_list) {
            bits = to_categories(item, false, world);
        } else if (!to_number(item) && item != class_value) {
            world.layer("default");  // The first name goes to the category that every other shape has.
            const Categories layer = world.layer(item);
            bits = layer != 0 ? std::optional(layer) : std::nullopt;
        }
        if (!bits) {
            return std::nullopt;
        }
        categories |= *bits;
    }
    return categories;
}

}  // namespace

Physics::Physics(const std::vector<std::string>& solid_properties, World& world, Report& report)
    : world_(world), report_(report) {
    solid_keys_.insert(solid_keys_.begin(), solid_properties.begin(), solid_properties.end());
}

std::optional<bool> Physics::solid(const Properties& properties) const {
    // Water is imported as solid things are, whether or not the map calls it solid.
    if (read_field(Values(properties, report_))) {
        return true;
    }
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
    const std::optional<BodyType> type = body_type(properties);
    if (!type) {
        warn_of_body(properties, "without a \"bodyType\" the body is static");
    }
    BodyDef def{.type = type.value_or(BodyType::fixed)};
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
    values.flag("lockX", def.lock_x);
    values.flag("lockY", def.lock_y);
    values.flag("canSleep", def.can_sleep);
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
    values.flag("sensor", def.sensor);
    values.read("oneWay", def.one_way, "true, false, up, down, left or right", to_one_way);
    values.number("surfaceVelocityX", def.surface_velocity.x);
    values.number("surfaceVelocityY", def.surface_velocity.y);
    values.number("surfaceSpeed", def.surface_speed);
    def.surface_speed = 0 - def.surface_speed;  // Clockwise on the screen, where y is down.
    values.number("rollingResistance", def.rolling_resistance, 0);
    def.field = read_field(values);
    values.integer<Tag>("tag", def.tag);
    values.integer<std::int32_t>("group", def.filter.group);
    const auto read_categories = [&](std::string_view name, Categories& target) {
        const Property* property = values.find(name);
        if (property == nullptr) {
            return;
        }
        if (const auto categories = to_categories(trim(property->value), property->is_list, world_)) {
            target = *categories;
        } else {
            values.ignore(*property, "it must be a whole number, or names of at most 64 layers, not " +
                                         in_quotes(property->value));
        }
    };
    read_categories("category", def.filter.category);
    read_categories("mask", def.filter.mask);
    read_categories("contactTest", def.filter.contact_test);
    values.ignore_all(foreign_keys, "the importer has no counterpart for it");
    return def;
}

void Physics::warn_of_body(const Properties& properties, std::string_view why) const {
    Values(properties, report_).ignore_all(body_keys, why);
}

void Physics::warn_of_any(const Properties& properties, Place owner, const std::string& why) const {
    std::set<std::string> names;
    for (const Keys keys : {Keys(body_keys), Keys(other_keys), Keys(field_keys)}) {
        for (const char* key : keys) {
            if (const Property* property = Values(properties, report_).find(key)) {
                names.insert(property->name);
            }
        }
    }
    if (!names.empty()) {
        report_.warn(owner, why + ", so these properties are ignored: " + some_of(names));
    }
}

}  // namespace carom::importing::tiled
