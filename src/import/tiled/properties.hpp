// Custom properties, and the default values that classes give them.
#pragma once

#include "import/document.hpp"
#include "import/tiled/project.hpp"

#include <map>
#include <string>
#include <string_view>

namespace carom::importing::tiled {

// Stands for the value of a class, so that one is refused where a plain value belongs.
inline constexpr std::string_view class_value = "{}";

struct Property {
    std::string name{};   // As it was written.
    std::string value{};  // The items of a list have commas between them.
    Place place{};
    std::string enum_name{};  // If an enum is its type.
    bool is_list = false;
    bool is_member = false;  // Of a class-valued property.
};

// By folded name. A member `m` of a class-valued property `p` is found as "pm", and also as "m" if the class is about
// physics. Otherwise it is kept under stray_key("m"), to be named in a warning.
using Properties = std::map<std::string, Property, std::less<>>;

[[nodiscard]] std::string stray_key(std::string_view key);

// `nearer`, with what only `farther` has.
[[nodiscard]] Properties overlay(Properties nearer, const Properties& farther);

class Classes {
  public:
    Classes(Project& project, Report& report) : project_(project), report_(report) {}

    // What the node's "properties" say, in any of Tiled's spellings.
    [[nodiscard]] Properties own(const Node& owner);
    // The same from the container itself.
    [[nodiscard]] Properties read(const Node& properties, int depth = 0);
    // With the class's default values for the rest.
    [[nodiscard]] Properties complete(Properties own, const ClassUse& use, int depth = 0);

  private:
    Project& project_;
    Report& report_;
    std::map<const Node*, Properties> defaults_;
};

}  // namespace carom::importing::tiled
