#include "import/document.hpp"

#include "base/files.hpp"
#include "import/fields.hpp"

#include <algorithm>

namespace carom::importing {
namespace {

constexpr std::size_t max_file_size = std::size_t{256} << 20;

}  // namespace

const Node* Node::find(std::string_view child) const {
    const auto found = std::find_if(children.begin(), children.end(),
                                    [&](const Node& c) { return c.name == child && c.kind != Kind::null; });
    return found != children.end() ? &*found : nullptr;
}

std::string_view Node::text_of(std::string_view child) const {
    const Node* found = find(child);
    return found != nullptr ? found->text : std::string_view();
}

std::span<const Node> Node::children_of(std::string_view child) const {
    const Node* found = find(child);
    return found != nullptr ? found->children : std::span<const Node>();
}

std::vector<const Node*> Node::items(std::string_view element, std::string_view array) const {
    std::vector<const Node*> found;
    for (const Node& child : children) {
        if (child.name == element && child.kind == Kind::record) {
            found.push_back(&child);
        }
    }
    for (const Node& item : children_of(array)) {
        found.push_back(&item);
    }
    return found;
}

std::string load_bytes(const std::filesystem::path& path, Report& report) {
    Result<std::string> bytes = detail::read_file(path, max_file_size);
    if (!bytes) {
        report.fail(bytes.error());
        return {};
    }
    return std::move(*bytes);
}

Node parse_document(std::string_view bytes, Place file, Report& report) {
    const Result<std::string> text = scene_file::to_utf8(bytes);
    if (bytes.starts_with("bplist")) {
        report.fail(file, "binary property lists are not read: convert it with `plutil -convert xml1`");
    } else if (!text) {
        report.fail(file, text.error().message);
    }
    if (report.failed()) {
        return {.place = file};
    }
    if (!trim(*text).starts_with('<')) {
        return parse_json(*text, file, report);
    }
    return parse_xml(*text, bytes.starts_with("<?xml"), file, report);
}

Node load_document(const std::filesystem::path& path, Report& report) {
    return parse_document(load_bytes(path, report), report.add_file(path), report);
}

}  // namespace carom::importing
