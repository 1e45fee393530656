#include <carom/cocos/physics.hpp>

#include "2d/CCDrawNode.h"
#include "2d/CCScene.h"
#include "outline.hpp"

#include <algorithm>

namespace cocos2d {

using namespace carom::cocos;

namespace {

/// Draws in one colour on a child of the scene.
class NodeCanvas final : public Canvas {
  public:
    NodeCanvas(DrawNode& node, const NodeFrame& scene, const Color4F& color)
        : node_(node), scene_(scene), color_(color) {}

    void line(Float2 from, Float2 to) override { node_.drawSegment(in_scene(from), in_scene(to), 0.5F, color_); }
    void dot(Float2 center, float radius) override { node_.drawDot(in_scene(center), radius, color_); }

    void shape(const Shape& shape) {
        if (shape.body == nullptr) {
            return;
        }
        const Pose pose = shape.body->pose();
        for (const Piece& piece : shape.pieces) {
            Outline points;
            for (const Float2 point : piece.points.size() == 1 ? ring(piece) : piece.points) {
                points.push_back(in_scene(from_cocos(to_cocos(pose.position) + to_cocos(turned(point, pose.angle)))));
            }
            if (points.size() == 2) {
                node_.drawSegment(points[0], points[1], std::max(piece.radius, 1.0F), color_);
            } else {
                const Color4F fill(color_.r, color_.g, color_.b, 0.25F);
                node_.drawPolygon(points.data(), static_cast<int>(points.size()), fill, 1, color_);
            }
        }
    }

  private:
    static std::vector<Float2> ring(const Piece& circle) {
        constexpr int sides = 16;
        std::vector<Float2> points;
        for (int i = 0; i < sides; ++i) {
            const Float2 spoke = turned({circle.radius, 0}, 2 * half_turn * static_cast<float>(i) / sides);
            points.push_back(from_cocos(to_cocos(circle.points.front()) + to_cocos(spoke)));
        }
        return points;
    }

    Vec2 in_scene(Float2 point) const {
        return to_cocos(scene_.to_local_move({point.x - scene_.origin.x, point.y - scene_.origin.y}));
    }

    DrawNode& node_;
    NodeFrame scene_;
    Color4F color_;
};

}  // namespace

const int PhysicsWorld::DEBUGDRAW_NONE;
const int PhysicsWorld::DEBUGDRAW_SHAPE;
const int PhysicsWorld::DEBUGDRAW_JOINT;
const int PhysicsWorld::DEBUGDRAW_CONTACT;
const int PhysicsWorld::DEBUGDRAW_ALL;

void PhysicsWorld::setDebugDrawMask(int mask) {
    debug_mask_ = mask;
    if (mask == DEBUGDRAW_NONE && debug_node_ != nullptr) {
        debug_node_->removeFromParent();
        debug_node_->release();
        debug_node_ = nullptr;
    }
}

void PhysicsWorld::draw() {
    if (debug_mask_ == DEBUGDRAW_NONE) {
        return;
    }
    if (debug_node_ == nullptr) {
        debug_node_ = DrawNode::create();
        debug_node_->retain();
    }
    if (debug_node_->getParent() == nullptr) {
        scene_.addChild(debug_node_);
    }
    debug_node_->setGlobalZOrder(debug_order_);
    debug_node_->clear();
    const auto canvas_in = [&](float red, float green, float blue) {
        return NodeCanvas(*debug_node_, NodeFrame::of(&scene_), Color4F(red, green, blue, 1));
    };
    if ((debug_mask_ & DEBUGDRAW_SHAPE) != 0) {
        NodeCanvas solids = canvas_in(1, 0, 0);
        NodeCanvas sensors = canvas_in(1, 1, 1);
        for (const PhysicsBody* body : bodies_) {
            for (const PhysicsShape* shape : body->shapes_) {
                (shape->isSensor() ? sensors : solids).shape(shape->core_);
            }
        }
    }
    if ((debug_mask_ & DEBUGDRAW_JOINT) != 0) {
        NodeCanvas canvas = canvas_in(0, 0.75F, 0);
        simulation_.draw(canvas, Marks::joints);
    }
    if ((debug_mask_ & DEBUGDRAW_CONTACT) != 0) {
        NodeCanvas canvas = canvas_in(0, 0, 1);
        simulation_.draw(canvas, Marks::contacts);
    }
}

}  // namespace cocos2d
