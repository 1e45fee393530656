#include "import/document.hpp"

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

}  // namespace

Node parse_xml(std::string_view text, Place file, Report& report) {
    XmlReader reader(text, file, report);
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        report.fail(reader.place_at(parsed.offset), std::string("bad XML: ") + parsed.description());
        return {.place = file};
    }
    return reader.read(document.document_element(), 0);
}

}  // namespace carom::importing
