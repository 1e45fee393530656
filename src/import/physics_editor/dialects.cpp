// The files of PhysicsEditor that are not read. Half of one would give a wrong scene, so each is refused by name.
#include "import/fields.hpp"
#include "import/physics_editor/formats.hpp"

#include <algorithm>

namespace carom::importing {
namespace {

std::string refusal(std::string_view what) {
    return "this is PhysicsEditor's " + std::string(what) +
           R"x(, which is not read: publish it with the exporter "Phaser (MatterJS)", "Cocos2d-x" or "Box2D generic (PLIST)")x";
}

bool has_key(const Node& dict, std::string_view key) {
    return std::ranges::any_of(dict.children,
                               [key](const Node& part) { return part.name == "key" && part.text == key; });
}

// Fixtures are a plist's only dictionaries in arrays. Their pairs are not relied on, as one exporter breaks them.
bool a_fixture_has(const Node& element, std::string_view key) {
    return std::ranges::any_of(element.children, [&](const Node& child) {
        return (element.name == "array" && has_key(child, key)) || a_fixture_has(child, key);
    });
}

bool is_p2_body(const Node& entry) {
    return entry.kind == Node::Kind::list &&
           std::ranges::any_of(entry.children, [](const Node& piece) { return piece.find("shape") != nullptr; });
}

}  // namespace

std::optional<std::string> refuse_dialect(std::string_view bytes) {
    if (bytes.starts_with("PYED")) {
        return refusal("project (.pes)");
    }
    // Lua, ActionScript and the like start with a word or a comment that names the editor.
    const std::string_view head = trim(bytes.substr(0, 1000));
    const bool is_code = head.starts_with("--") || (!head.empty() && head.front() >= 'a' && head.front() <= 'z');
    if (is_code && fold(head).find("physicseditor") != std::string::npos) {
        return refusal("source code for another engine");
    }
    return std::nullopt;
}

std::optional<std::string> refuse_dialect(const Node& root) {
    if (root.name == "bodydef") {
        return refusal("XML for LibGDX, AndEngine or Box2D");
    }
    if (root.name.empty() && !is_matter_shapes(root) && std::ranges::any_of(root.children, is_p2_body)) {
        return refusal("JSON for Lime, Corona or Phaser with P2");
    }
    const Node* dict = root.name == "plist" ? root.find("dict") : nullptr;
    if (dict == nullptr || !has_key(*dict, "bodies")) {
        return std::nullopt;
    }
    if (has_key(*dict, "scale_factor") || a_fixture_has(*dict, "collision_categories")) {
        return refusal(R"(plist for "cocos2d", the Objective-C engine)");
    }
    if (a_fixture_has(*dict, "mass") || a_fixture_has(*dict, "elasticity")) {
        return refusal(R"("Chipmunk generic" plist)");
    }
    return std::nullopt;
}

}  // namespace carom::importing
