#include "import/tiled/properties.hpp"

#include "import/fields.hpp"

#include <algorithm>
#include <array>

namespace carom::importing::tiled {
namespace {

// Each level doubles the names that a member has, so deeper ones are not looked at.
constexpr int max_class_depth = 4;
constexpr std::size_t max_properties = 10000;
constexpr char stray_mark = '\0';
// Box2D's names, and ours.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> aliases{{{"issensor", "sensor"},
                                                                                {"categorybits", "category"},
                                                                                {"maskbits", "mask"},
                                                                                {"groupindex", "group"},
                                                                                {"allowsleep", "cansleep"}}};

// A property as it is written.
struct Entry {
    std::string_view name{};
    std::string_view text{};
    std::string_view custom_type{};  // An enum or a class.
    const Node* members = nullptr;   // Of a class-valued property, if it sets any.
    const Node* items = nullptr;     // Of a list.
    bool is_class = false;
};

Entry entry_of(const Node& item, const Node& container) {
    Entry entry{.name = item.name, .text = item.text};  // XML has long strings as the element's text.
    const auto take = [&entry](const Node& value) {
        entry.text = value.text;
        entry.members = value.kind == Node::Kind::record ? &value : nullptr;
        entry.items = value.kind == Node::Kind::list ? &value : nullptr;
        entry.is_class = entry.members != nullptr;
    };
    // Members of classes in JSON are plain keys and values, as all properties were before Tiled 1.2.
    const bool is_xml = item.place.line > 0;
    if (item.kind != Node::Kind::record || (!is_xml && container.kind != Node::Kind::list)) {
        take(item);
        return entry;
    }
    entry.name = item.text_of("name");
    entry.custom_type = item.text_of(item.find("propertytype") != nullptr ? "propertytype" : "propertyType");
    for (const std::string_view key : {"default", "value", "properties"}) {
        if (const Node* value = item.find(key)) {
            take(*value);
        }
    }
    entry.is_class = entry.is_class || item.text_of("type") == "class";
    if (entry.items == nullptr && item.text_of("type") == "list") {
        entry.items = &item;
    }
    return entry;
}

// Visits what is in a list, and in the lists within it.
template <class Visit>
void for_each_item(const Node& list, const Visit& visit) {
    for (const Node& item : list.children) {
        if (list.kind != Node::Kind::list && item.name != "item") {
            continue;
        }
        const Entry entry = entry_of(item, list);
        visit(entry, item.place);
        if (entry.items != nullptr) {
            for_each_item(*entry.items, visit);
        }
    }
}

// `loot.solid` and `weapon.bullet` are the game's own. A name tells otherwise, or a member that only physics has.
bool is_about_physics(const Entry& entry, const Properties& members) {
    constexpr std::array topics{"physic", "body", "fixture", "shape", "colli", "filter", "material", "surface"};
    constexpr std::array telling{"bodytype",      "density",        "friction",     "restitution",
                                 "issensor",      "oneway",         "categorybits", "maskbits",
                                 "lineardamping", "angulardamping", "gravityscale", "fixedrotation"};
    const std::string names = fold(entry.name) + "." + fold(entry.custom_type);
    return std::ranges::any_of(topics, [&](const char* topic) { return names.find(topic) != std::string::npos; }) ||
           std::ranges::any_of(telling, [&](const char* key) {
               const auto member = members.find(key);
               return member != members.end() && !member->second.is_member;
           });
}

// Whose physics a class's members are. An object can have but one of each value, so a list of classes gives none.
enum class Standing { counts, unrelated, listed };

// Makes the members of a class-valued property known to its owner.
void hand_up(Properties members, const std::string& name, Standing standing, Properties& nested) {
    for (auto& [key, member] : members) {
        const bool is_stray = key.starts_with(stray_mark);
        const bool counts = standing == Standing::counts || (standing == Standing::unrelated && member.is_member);
        member.name = name + "." + member.name;
        member.is_member = true;
        nested.emplace(counts || is_stray ? key : stray_key(key), member);
        if (!is_stray) {
            nested.emplace(fold(name) + key, member);
        }
    }
}

}  // namespace

std::string stray_key(std::string_view key) { return stray_mark + std::string(key); }

Properties overlay(Properties nearer, const Properties& farther) {
    for (const auto& [key, property] : farther) {
        // JSON does not repeat the type of a member that is set.
        if (Property& kept = nearer.try_emplace(key, property).first->second; kept.enum_name.empty()) {
            kept.enum_name = property.enum_name;
        }
    }
    return nearer;
}

Properties Classes::own(const Node& owner) {
    const Node* properties = owner.find("properties");
    return properties != nullptr ? read(*properties) : Properties();
}

Properties Classes::read(const Node& properties, int depth) {
    Properties direct;
    Properties nested;
    const auto members_of = [&](const Entry& entry, Place place) {
        if (depth >= max_class_depth) {
            report_.warn_once(place, "classes more than " + std::to_string(max_class_depth) + " deep are not read");
            return Properties();
        }
        return complete(entry.members != nullptr ? read(*entry.members, depth + 1) : Properties(),
                        {entry.custom_type, "property", place}, depth + 1);
    };
    for (const Node& item : properties.children) {
        if (properties.name == "objecttype" && item.name != "property") {
            continue;
        }
        const Entry entry = entry_of(item, properties);
        Property property{.name = std::string(entry.name),
                          .value = std::string(entry.text),
                          .place = item.place,
                          .enum_name = std::string(entry.custom_type),
                          .is_list = entry.items != nullptr};
        if (entry.items != nullptr) {
            for_each_item(*entry.items, [&](const Entry& part, Place place) {
                if (part.is_class) {
                    hand_up(members_of(part, place), property.name + "[]", Standing::listed, nested);
                }
                property.value.append(part.is_class ? class_value : part.text) += ',';
            });
        }
        if (entry.is_class) {
            Properties members = members_of(entry, item.place);
            const bool count = is_about_physics(entry, members);
            hand_up(std::move(members), property.name, count ? Standing::counts : Standing::unrelated, nested);
            property.value = class_value;
            nested.emplace(fold(entry.name), std::move(property));
        } else {
            direct[fold(entry.name)] = std::move(property);
        }
        if (nested.size() > max_properties) {
            report_.fail(item.place, "classes expand to more than " + std::to_string(max_properties) + " properties");
            break;
        }
    }
    // Here, so that the nearest value wins by whichever name it goes.
    for (const auto& [alias, key] : aliases) {
        if (const auto found = direct.find(alias); found != direct.end()) {
            direct.emplace(key, found->second);
        }
    }
    return overlay(std::move(direct), nested);
}

Properties Classes::complete(Properties own, const ClassUse& use, int depth) {
    if (const Node* members = project_.members(use)) {
        // The entry is made first, so that a class which contains itself finds it empty.
        const auto [defaults, added] = defaults_.try_emplace(members);
        if (added) {
            defaults->second = read(*members, depth);
        }
        own = overlay(std::move(own), defaults->second);
    }
    // As in Box2D and in Tiled's example project, where a Body has a `type` of the enum BodyType.
    if (const auto type = own.find("type"); type != own.end() && !type->second.is_member &&
                                            (fold(type->second.enum_name) == "bodytype" || fold(use.name) == "body")) {
        own.emplace("bodytype", type->second);
    }
    return own;
}

}  // namespace carom::importing::tiled
