// A Tiled project, which is where classes are defined.
#pragma once

#include "import/document.hpp"

#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace carom::importing::tiled {

// Something that names a class.
struct ClassUse {
    std::string_view name{};
    std::string_view role{};  // In the words of a class's "useAs": "object", "tile", "property" and so on.
    Place place{};
};

class Project {
  public:
    // Without a `file`, one is looked for in and above `folder` when the first class is needed.
    Project(const std::filesystem::path& file, std::filesystem::path folder, Report& report);

    // The container of the class's members. Null if the project has no such class for that role.
    [[nodiscard]] const Node* members(const ClassUse& use);

    // Names the classes that were asked for, if there is no project to ask.
    void warn_if_missing() const;

  private:
    struct Definition {
        const Node* members = nullptr;
        const Node* roles = nullptr;  // Null for any.
    };

    void load(const std::filesystem::path& file);
    void add_types(const Node& types);
    void discover();

    std::optional<std::filesystem::path> search_from_;  // Until the search is done.
    Report& report_;
    std::deque<Node> documents_;
    std::multimap<std::string, Definition, std::less<>> definitions_;
    std::set<std::string> unknown_;
    Place first_unknown_;
};

}  // namespace carom::importing::tiled
