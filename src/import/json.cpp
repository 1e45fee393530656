#include "import/document.hpp"
#include "scene/json_document.hpp"

namespace carom::importing {
namespace {

using scene_file::JsonKind;
using scene_file::JsonValue;

bool is_container(JsonValue value) { return value.kind() == JsonKind::list || value.kind() == JsonKind::object; }

// The numbers with commas between them, unless the list holds anything else.
std::optional<std::string> joined_numbers(JsonValue list) {
    std::string text;
    JsonValue item = list.first();
    for (std::size_t left = list.size(); left > 0; --left, item = item.next()) {
        if (item.kind() != JsonKind::number) {
            return std::nullopt;
        }
        text.append(item.text()) += ',';
    }
    return text;
}

std::string key_step(std::string_view key) {
    const std::string safe = in_quotes(key);
    return "." + (safe.size() == key.size() + 2 ? std::string(key) : safe);
}

class JsonReader {
  public:
    explicit JsonReader(Report& report) : report_(report) {}

    Node read(JsonValue value, Place place) {
        Node node{.place = place};
        if (++nodes_ > max_nodes) {
            report_.fail(place, "the file has more than " + std::to_string(max_nodes) + " values");
        }
        if (value.kind() == JsonKind::object) {
            read_members(value, node);
        } else if (value.kind() == JsonKind::list) {
            read_items(value, node);
        } else if (value.kind() == JsonKind::null) {
            node.kind = Node::Kind::null;
        } else {
            node.text = value.text();
        }
        return node;
    }

  private:
    void read_members(JsonValue object, Node& node) {
        node.kind = Node::Kind::record;
        JsonValue key = object.first();
        for (std::size_t left = object.size(); left > 0 && !report_.failed(); --left, key = key.next().next()) {
            const JsonValue value = key.next();
            const Place place = is_container(value) ? report_.add_step(node.place, key_step(key.text())) : node.place;
            node.children.push_back(read(value, place));
            node.children.back().name = key.text();
        }
    }

    void read_items(JsonValue list, Node& node) {
        node.kind = Node::Kind::list;
        if (auto numbers = joined_numbers(list)) {
            node.text = std::move(*numbers);
            return;
        }
        JsonValue item = list.first();
        for (std::size_t i = 0; i < list.size() && !report_.failed(); ++i, item = item.next()) {
            node.children.push_back(read(item, report_.add_step(node.place, "[" + std::to_string(i) + "]")));
        }
    }

    Report& report_;
    std::size_t nodes_ = 0;
};

}  // namespace

Node parse_json(std::string_view text, Place file, Report& report) {
    scene_file::JsonDocument document(text);
    if (document.error()) {
        report.fail(file, document.error()->message);
        return {.place = file};
    }
    return JsonReader(report).read(document.root(), file);
}

}  // namespace carom::importing
