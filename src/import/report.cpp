#include "import/report.hpp"

#include "base/files.hpp"

namespace carom::importing {
namespace {

constexpr std::size_t max_warnings = 1000;
constexpr std::size_t max_listed = 20;

std::string located(Place place, std::string_view message) {
    std::string text = *place.file + ": ";
    if (place.line > 0) {
        text += "line " + std::to_string(place.line) + ": ";
    }
    std::string path;
    for (const Step* step = place.path; step != nullptr; step = step->before) {
        path.insert(0, step->text);
    }
    if (!path.empty()) {
        text += path.substr(path.starts_with('.') ? 1 : 0) + ": ";
    }
    return text.append(message);
}

}  // namespace

std::string some_of(const std::set<std::string>& names) {
    std::string text;
    std::size_t count = 0;
    for (const std::string& name : names) {
        if (++count > max_listed) {
            return text + " and more";
        }
        text += (text.empty() ? "" : ", ") + in_quotes(name);
    }
    return text.empty() ? "none" : text;
}

Place Report::add_file(const std::filesystem::path& path) {
    return {.file = &*files_.insert(detail::display_name(path)).first};
}

Place Report::add_step(Place parent, std::string step) {
    parent.path = &steps_.emplace_back(Step{parent.path, std::move(step)});
    return parent;
}

void Report::fail(Place place, std::string_view message) { fail(Error{ErrorCode::bad_file, located(place, message)}); }

void Report::fail(Error error) {
    if (!error_) {
        error_ = std::move(error);
    }
}

void Report::warn(Place place, std::string_view message) { add_warning(located(place, message)); }

void Report::add_warning(std::string text) {
    if (seen_.contains(text)) {
        return;
    }
    if (warnings_.size() >= max_warnings) {
        overflowed_ = true;
        return;
    }
    seen_.insert(text);
    warnings_.push_back(std::move(text));
}

void Report::warn_once(Place place, const std::string& message) {
    if (said_once_.insert(message).second) {
        warn(place, message);
    }
}

std::vector<std::string> Report::warnings() const {
    std::vector<std::string> all = warnings_;
    if (overflowed_) {
        all.push_back("there are more warnings than these " + std::to_string(max_warnings));
    }
    return all;
}

void Report::forgive(std::string_view consequence) {
    if (error_) {
        add_warning(error_->message + "; " + std::string(consequence));
        error_.reset();
    }
}

}  // namespace carom::importing
