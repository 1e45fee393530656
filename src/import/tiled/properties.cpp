#include "import/tiled/properties.hpp"

#include "import/fields.hpp"

#include <system_error>

namespace carom::importing::tiled {
namespace {

namespace fs = std::filesystem;

// Each level doubles the names that a member has, so deeper ones are not looked at.
constexpr int max_class_depth = 4;
constexpr std::size_t max_properties = 10000;

// The first by name, so that the answer does not depend on the file system's order.
std::optional<fs::path> project_in(const fs::path& folder) {
    std::optional<fs::path> found;
    std::error_code problem;
    for (fs::directory_iterator entry(folder, problem), end; !problem && entry != end; entry.increment(problem)) {
        std::error_code ignored;
        const fs::path& path = entry->path();
        if (path.extension() == ".tiled-project" && entry->is_regular_file(ignored) && (!found || path < *found)) {
            found = path;
        }
    }
    return found;
}

struct Entry {
    std::string_view name{};
    std::string_view text{};
    std::string_view class_name{};
    const Node* members = nullptr;  // Of a class-valued property, if it sets any.
};

Entry entry_of(const Node& item, const Node& container) {
    const auto members = [](const Node& value) { return value.kind == Node::Kind::record ? &value : nullptr; };
    if (container.kind != Node::Kind::list && item.name != "property") {
        // Members of classes in JSON are plain keys and values, as all properties were before Tiled 1.2.
        return {.name = item.name, .text = item.text, .members = members(item)};
    }
    Entry entry{.name = item.text_of("name"), .text = item.text};  // XML has long strings as the element's text.
    for (const std::string_view key : {"default", "value", "properties"}) {
        if (const Node* value = item.find(key)) {
            entry.text = value->text;
            entry.members = members(*value);
        }
    }
    if (item.text_of("type") == "class") {
        entry.class_name = item.text_of(item.find("propertytype") != nullptr ? "propertytype" : "propertyType");
    }
    return entry;
}

}  // namespace

Properties overlay(Properties nearer, const Properties& farther) {
    nearer.insert(farther.begin(), farther.end());
    return nearer;
}

Classes::Classes(const fs::path& project, fs::path folder, Report& report) : report_(report) {
    if (project.empty()) {
        search_from_ = std::move(folder);
    } else {
        load(project);
    }
}

void Classes::load(const fs::path& project) {
    project_ = load_document(project, report_);
    if (report_.failed()) {
        return;
    }
    if (project_.name == "objecttypes") {  // Where classes were kept before Tiled 1.9.
        for (const Node& type : project_.children) {
            members_.emplace(type.text_of("name"), &type);
        }
        return;
    }
    const bool exported = project_.kind == Node::Kind::list;
    if (!exported && project_.find("folders") == nullptr && project_.find("propertyTypes") == nullptr) {
        report_.fail(project_.place, "this is neither a Tiled project nor a file of its custom types");
    }
    for (const Node& type : exported ? std::span(project_.children) : project_.children_of("propertyTypes")) {
        if (const Node* members = type.find(type.find("members") != nullptr ? "members" : "properties")) {
            members_.emplace(type.text_of("name"), members);
        }
    }
}

void Classes::discover() {
    std::error_code ignored;
    fs::path folder = fs::weakly_canonical(fs::absolute(*search_from_ / ".", ignored), ignored);
    search_from_.reset();
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
        if (const auto project = project_in(folder)) {
            load(*project);
            report_.forgive("the default values of its classes are not used");
            return;
        }
    }
}

Properties Classes::own(const Node& owner) {
    const Node* properties = owner.find("properties");
    return properties != nullptr ? read(*properties) : Properties();
}

Properties Classes::read(const Node& properties, int depth) {
    Properties direct;
    Properties nested;
    for (const Node& item : properties.children) {
        if (properties.name == "objecttype" && item.name != "property") {
            continue;
        }
        const Entry entry = entry_of(item, properties);
        if (entry.members == nullptr && entry.class_name.empty()) {
            direct[fold(entry.name)] = {std::string(entry.name), std::string(entry.text), item.place};
        } else if (depth < max_class_depth) {
            Properties members = entry.members != nullptr ? read(*entry.members, depth + 1) : Properties();
            for (auto& [key, member] : overlay(std::move(members), defaults(entry.class_name, depth + 1))) {
                member.name = std::string(entry.name) + "." + member.name;
                nested.emplace(fold(entry.name) + key, member);
                nested.emplace(key, member);
            }
        }
        if (nested.size() > max_properties) {
            report_.fail(item.place, "classes expand to more than " + std::to_string(max_properties) + " properties");
            break;
        }
    }
    return overlay(std::move(direct), nested);
}

const Properties& Classes::defaults(std::string_view class_name, int depth) {
    if (search_from_ && !class_name.empty() && !report_.failed()) {
        discover();
    }
    // The entry is made first, so that a class which contains itself finds it empty.
    const auto [known, added] = defaults_.try_emplace(std::string(class_name));
    if (const auto members = members_.find(class_name); added && members != members_.end()) {
        known->second = read(*members->second, depth);
    }
    return known->second;
}

}  // namespace carom::importing::tiled
