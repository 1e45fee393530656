// Custom properties, and the default values that classes give them.
#pragma once

#include "import/document.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace carom::importing::tiled {

struct Property {
    std::string name{};  // As it was written.
    std::string value{};
    Place place{};
};

// By folded name. A member `m` of a class-valued property `p` is found both as "m" and as "pm".
using Properties = std::map<std::string, Property, std::less<>>;

// `nearer`, with what only `farther` has.
[[nodiscard]] Properties overlay(Properties nearer, const Properties& farther);

class Classes {
  public:
    // Without a `project`, one is looked for in and above `folder` when the first class is needed.
    Classes(const std::filesystem::path& project, std::filesystem::path folder, Report& report);

    // What the node's "properties" say, in any of Tiled's spellings.
    [[nodiscard]] Properties own(const Node& owner);
    // The same from the container itself.
    [[nodiscard]] Properties read(const Node& properties, int depth = 0);
    [[nodiscard]] const Properties& defaults(std::string_view class_name, int depth = 0);

  private:
    void load(const std::filesystem::path& project);
    void discover();

    std::optional<std::filesystem::path> search_from_;  // Until the search is done.
    Report& report_;
    Node project_;
    std::map<std::string, const Node*, std::less<>> members_;
    std::map<std::string, Properties, std::less<>> defaults_;
};

}  // namespace carom::importing::tiled
