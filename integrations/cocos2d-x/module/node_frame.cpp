#include <carom/cocos/node_frame.hpp>

#include "2d/CCNode.h"

namespace carom {
namespace cocos {

NodeFrame NodeFrame::of(const cocos2d::Node* node) {
    return node != nullptr ? of(node->getParent()).child(*node) : NodeFrame();
}

NodeFrame NodeFrame::child(const cocos2d::Node& node) const {
    const float* matrix = node.getNodeToParentTransform().m;  // 4 by 4, column by column.
    const auto spanned = [&](float x, float y) {
        return Float2{x * x_axis.x + y * y_axis.x, x * x_axis.y + y * y_axis.y};
    };
    NodeFrame frame;
    frame.x_axis = spanned(matrix[0], matrix[1]);
    frame.y_axis = spanned(matrix[4], matrix[5]);
    frame.origin = to_world({matrix[12], matrix[13]});
    frame.scale = {scale.x * node.getScaleX(), scale.y * node.getScaleY()};
    frame.rotation = rotation + node.getRotation();
    return frame;
}

Float2 NodeFrame::to_local_move(Float2 move) const {
    const float determinant = x_axis.x * y_axis.y - x_axis.y * y_axis.x;
    if (determinant == 0) {
        return {0, 0};
    }
    return {(move.x * y_axis.y - move.y * y_axis.x) / determinant,
            (move.y * x_axis.x - move.x * x_axis.y) / determinant};
}

}  // namespace cocos
}  // namespace carom
