#include "import/document.hpp"

#include "base/files.hpp"
#include "import/fields.hpp"

#include <algorithm>

namespace carom::importing {
namespace {

constexpr std::size_t max_file_size = std::size_t{256} << 20;

bool declares_latin1(std::string_view text) {
    const std::string declaration = text.starts_with("<?xml") ? fold(text.substr(0, text.find("?>"))) : "";
    const auto has = [&](std::string_view word) { return declaration.find(word) != std::string::npos; };
    return has("iso88591\"") || has("iso88591'") || has("latin1") || has("windows1252") || has("cp1252");
}

// Also takes Windows-1252, but for its signs from 0x80 to 0x9F, which are left to be refused.
std::string from_latin1(std::string_view bytes) {
    std::string text;
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0xA0) {
            text += static_cast<char>(0xC0 | byte >> 6);
        }
        text += byte >= 0xA0 ? static_cast<char>(byte & 0xBF) : c;
    }
    return text;
}

// Empty if all of the text is UTF-8.
std::optional<int> first_bad_line(std::string_view text) {
    int line = 1;
    while (!text.empty()) {
        const std::size_t size = scene_file::character_size(text);
        if (size == 0) {
            return line;
        }
        line += text.front() == '\n' ? 1 : 0;
        text.remove_prefix(size);
    }
    return std::nullopt;
}

Node parse(std::string_view bytes, Place file, Report& report) {
    if (bytes.starts_with("bplist")) {
        report.fail(file, "binary property lists are not read: convert it with `plutil -convert xml1`");
        return {.place = file};
    }
    Result<std::string> text = scene_file::to_utf8(bytes);
    if (!text) {
        report.fail(file, text.error().message);
        return {.place = file};
    }
    if (!trim(*text).starts_with('<')) {
        return parse_json(*text, file, report);
    }
    if (declares_latin1(bytes)) {
        *text = from_latin1(*text);
    }
    if (const auto line = first_bad_line(*text)) {
        report.fail({.file = file.file, .line = *line}, "this is not Unicode; save the file as UTF-8");
        return {.place = file};
    }
    return parse_xml(*text, file, report);
}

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

Node load_document(const std::filesystem::path& path, Report& report) {
    const Place file = report.add_file(detail::display_name(path));
    const Result<std::string> bytes = detail::read_file(path, max_file_size);
    if (!bytes) {
        report.fail(bytes.error());
        return {.place = file};
    }
    return parse(*bytes, file, report);
}

}  // namespace carom::importing
