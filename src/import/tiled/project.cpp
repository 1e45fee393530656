#include "import/tiled/project.hpp"

#include "base/files.hpp"
#include "import/fields.hpp"
#include "import/tiled/references.hpp"

#include <algorithm>
#include <system_error>

namespace carom::importing::tiled {

Project::Project(const std::filesystem::path& file, std::filesystem::path folder, Report& report) : report_(report) {
    if (file.empty()) {
        search_from_ = std::move(folder);
    } else {
        load(file);
    }
}

void Project::load(const std::filesystem::path& file) {
    const Node& project = documents_.emplace_back(load_document(file, report_));
    const Node* older = project.find("objectTypesFile");  // Where classes were kept before Tiled 1.9.
    if (report_.failed()) {
        return;
    }
    if (project.name == "objecttypes" || project.kind == Node::Kind::list) {
        add_types(project);
        return;
    }
    if (project.find("folders") == nullptr && project.find("propertyTypes") == nullptr && older == nullptr) {
        report_.fail(project.place, "this is neither a Tiled project nor a file of its custom types");
    }
    if (const Node* types = project.find("propertyTypes")) {
        add_types(*types);
    }
    if (older != nullptr && !older->text.empty()) {
        if (const auto path = resolve(*older, "file of object types", file.parent_path(), report_)) {
            add_types(documents_.emplace_back(load_document(*path, report_)));
        }
        report_.forgive("the default values of its classes are not used");
    }
}

void Project::add_types(const Node& types) {
    for (const Node& type : types.children) {
        const Node* members =
            type.name == "objecttype" ? &type : type.find(type.find("members") != nullptr ? "members" : "properties");
        if (members != nullptr) {
            definitions_.emplace(type.text_of("name"), Definition{members, type.find("useAs")});
        }
    }
}

void Project::discover() {
    std::error_code ignored;
    std::filesystem::path folder = weakly_canonical(absolute(*search_from_ / ".", ignored), ignored);
    search_from_.reset();
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
        for (const std::filesystem::path& file : files_in(folder)) {
            if (fold(detail::display_name(file.extension())) == ".tiledproject") {
                load(file);
                report_.forgive("the default values of its classes are not used");
                return;
            }
        }
    }
}

const Node* Project::members(const ClassUse& use) {
    if (use.name.empty() || report_.failed()) {
        return nullptr;
    }
    if (search_from_) {
        discover();
    }
    if (documents_.empty()) {
        first_unknown_ = unknown_.empty() ? use.place : first_unknown_;
        unknown_.emplace(use.name);
    }
    // Of two classes with one name, a property takes the project's own, and all else the older object type.
    const Node* found = nullptr;
    const auto [first, last] = definitions_.equal_range(use.name);
    for (auto entry = first; entry != last && (found == nullptr || use.role != "property"); ++entry) {
        const auto [members, roles] = entry->second;
        if (roles == nullptr || std::ranges::count(roles->children, use.role, &Node::text) > 0) {
            found = members;
        }
    }
    if (found == nullptr && first != last) {
        report_.warn_once(use.place, "the default values of the class " + in_quotes(use.name) +
                                         " are not used here: its \"useAs\" lacks " + in_quotes(use.role));
    }
    return found;
}

void Project::warn_if_missing() const {
    if (!unknown_.empty()) {
        report_.warn(first_unknown_,
                     "no Tiled project was found, so the default values of these classes are unknown: " +
                         some_of(unknown_) + "; if they have any, name the project with --project");
    }
}

}  // namespace carom::importing::tiled
