#pragma once

#include <carom/cocos/bridge.hpp>

namespace cocos2d {
class Node;
}

namespace carom {
namespace cocos {

/// Where a node's own space lies in the world. The default is the world itself.
struct NodeFrame {
    Float2 x_axis{1, 0};
    Float2 y_axis{0, 1};
    Float2 origin{0, 0};
    // Cocos2d-x multiplies scales and adds rotations down the tree, whatever shear that leaves out.
    Float2 scale{1, 1};
    float rotation = 0;

    /// The world for a null node.
    static NodeFrame of(const cocos2d::Node* node);
    NodeFrame child(const cocos2d::Node& node) const;

    Float2 to_world(Float2 point) const {
        return {origin.x + point.x * x_axis.x + point.y * y_axis.x, origin.y + point.x * x_axis.y + point.y * y_axis.y};
    }

    /// The vector in this frame that is `move` in the world. Zero if the frame is squashed flat.
    Float2 to_local_move(Float2 move) const;
};

}  // namespace cocos
}  // namespace carom
