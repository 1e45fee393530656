#include "import/document.hpp"
#include "import/fields.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace carom::importing {
namespace {

class XmlReader {
  public:
    XmlReader(std::string_view text, Place file, Report& report) : text_(text), place_(file), report_(report) {
        place_.line = 1;
    }

    // Offsets must come in order.
    Place place_at(std::ptrdiff_t offset) {
        const std::size_t end = std::min(static_cast<std::size_t>(offset), text_.size());
        for (; offset_ < end; ++offset_) {
            place_.line += text_[offset_] == '\n' ? 1 : 0;
        }
        return place_;
    }

    Node read(pugi::xml_node element, int depth) {
        Node node{.name = element.name(), .place = place_at(element.offset_debug()), .kind = Node::Kind::record};
        if (depth > max_depth) {
            report_.fail(node.place, "elements nest more than " + std::to_string(max_depth) + " deep");
        }
        for (auto field = element.first_attribute(); field && count(node); field = field.next_attribute()) {
            node.children.push_back({.name = field.name(), .text = field.value(), .place = node.place});
        }
        for (auto child = element.first_child(); child && count(node); child = child.next_sibling()) {
            if (child.type() == pugi::node_element) {
                node.children.push_back(read(child, depth + 1));
            } else {
                node.text += child.value();
            }
        }
        return node;
    }

  private:
    // Whether there is room for one more node.
    bool count(const Node& parent) {
        if (++nodes_ > max_nodes) {
            report_.fail(parent.place, "the file has more than " + std::to_string(max_nodes) + " values");
        }
        return !report_.failed();
    }

    std::string_view text_;
    std::size_t offset_ = 0;
    std::size_t nodes_ = 0;
    Place place_;
    Report& report_;
};

// Windows-1252 is the same but for its signs from 0x80 to 0x9F, so a text that has those is left to be refused.
bool is_latin1(std::string_view text, std::string_view encoding) {
    const std::string name = fold(encoding);
    return (name == "iso88591" || name == "latin1" || name == "windows1252" || name == "cp1252") &&
           std::ranges::none_of(text, [](unsigned char byte) { return byte >= 0x80 && byte <= 0x9F; });
}

}  // namespace

Node parse_xml(std::string_view text, bool trusts_declaration, Place file, Report& report) {
    // Left to decode the file itself, pugixml would give offsets into a text that it keeps hidden, and so no lines.
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_declaration,
                                             pugi::encoding_utf8);
    if (trusts_declaration && is_latin1(text, document.first_child().attribute("encoding").value())) {
        const std::vector<unsigned char> codes(text.begin(), text.end());
        return parse_xml(pugi::as_utf8(std::wstring(codes.begin(), codes.end())), false, file, report);
    }
    XmlReader reader(text, file, report);
    if (const std::size_t size = scene_file::unicode_size(text); size < text.size()) {
        report.fail(reader.place_at(static_cast<std::ptrdiff_t>(size)), "this is not Unicode; save the file as UTF-8");
        return {.place = file};
    }
    if (!parsed) {
        const std::size_t zero = text.find('\0');  // The parser takes one for the end of the text.
        if (zero != std::string_view::npos) {
            report.fail(reader.place_at(static_cast<std::ptrdiff_t>(zero)),
                        "there is a zero byte, so this is not text");
        } else {
            report.fail(reader.place_at(parsed.offset), std::string("bad XML: ") + parsed.description());
        }
        return {.place = file};
    }
    return reader.read(document.document_element(), 0);
}

}  // namespace carom::importing
