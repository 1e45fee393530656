// What an import has to say: its warnings, and its first error.
#pragma once

#include "scene/text.hpp"

#include <carom/error.hpp>

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace carom::importing {

using scene_file::in_quotes;

// The first few, in quotation marks.
[[nodiscard]] std::string some_of(const std::set<std::string>& names);

// The end of a path such as "layers[2].objects[0]".
struct Step {
    const Step* before = nullptr;
    std::string text{};
};

// XML has lines. JSON is often one long line, so it has paths. With neither, the place is the whole file.
// The Report owns what the pointers point to.
struct Place {
    const std::string* file = nullptr;
    int line = 0;
    const Step* path = nullptr;
};

// Readers go on with default values after an error, and check failed() only where going on would cost time.
class Report {
  public:
    // The place of a whole file.
    Place add_file(const std::filesystem::path& path);
    Place add_step(Place parent, std::string step);

    void fail(Place place, std::string_view message);
    void fail(Error error);
    // A warning that was already given is not repeated.
    void warn(Place place, std::string_view message);
    // For what a file may say many times: only its first place is named.
    void warn_once(Place place, const std::string& message);

    [[nodiscard]] bool failed() const { return error_.has_value(); }
    [[nodiscard]] const Error& error() const { return *error_; }
    [[nodiscard]] std::vector<std::string> warnings() const;

    // Turns the error, if there is one, into a warning that ends with `consequence`.
    void forgive(std::string_view consequence);

  private:
    void add_warning(std::string text);

    std::set<std::string> files_;
    std::deque<Step> steps_;
    std::optional<Error> error_;
    std::vector<std::string> warnings_;
    std::set<std::string> seen_;
    std::set<std::string> said_once_;
    bool overflowed_ = false;
};

}  // namespace carom::importing
