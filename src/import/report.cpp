#include "import/report.hpp"

namespace carom::importing {
namespace {

constexpr std::size_t max_warnings = 1000;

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

Place Report::add_file(std::string name) { return {.file = &*files_.insert(std::move(name)).first}; }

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

void Report::warn(Place place, std::string_view message) {
    std::string text = located(place, message);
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

std::vector<std::string> Report::warnings() const {
    std::vector<std::string> all = warnings_;
    if (overflowed_) {
        all.push_back("there are more warnings than these " + std::to_string(max_warnings));
    }
    return all;
}

void Report::forgive(std::string_view consequence) {
    if (error_) {
        warnings_.push_back(error_->message + "; " + std::string(consequence));
        error_.reset();
    }
}

}  // namespace carom::importing
