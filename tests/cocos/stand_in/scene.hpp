// Stand-ins for the nodes of Cocos2d-x. A node's one component is its body.
#pragma once

#include "base.hpp"

#include <physics/CCPhysicsBody.h>

namespace cocos2d {

class Scene;

struct Mat4 {
    float m[16];
};

struct Color4F {
    Color4F(float red, float green, float blue, float alpha) : r(red), g(green), b(blue), a(alpha) {}

    float r;
    float g;
    float b;
    float a;
};

class Node : public Ref {
  public:
    static Node* create();
    ~Node() override;

    const std::string& getName() const { return name_; }
    void setName(const std::string& name) { name_ = name; }
    const Vec2& getPosition() const { return position_; }
    void setPosition(const Vec2& position) { position_ = position; }
    void setPosition(float x, float y) { position_ = Vec2(x, y); }
    float getRotation() const { return rotation_; }
    void setRotation(float rotation) { rotation_ = rotation; }
    float getScaleX() const { return scale_.x; }
    float getScaleY() const { return scale_.y; }
    void setScale(float x, float y) { scale_ = Vec2(x, y); }
    const Size& getContentSize() const { return size_; }
    void setContentSize(const Size& size) { size_ = size; }
    void setAnchorPoint(const Vec2& anchor) { anchor_ = anchor; }
    void setGlobalZOrder(float /*order*/) {}
    const Mat4& getNodeToParentTransform() const;

    Node* getParent() const { return parent_; }
    Scene* getScene() const;
    const Vector<Node*>& getChildren() const { return children_; }
    void addChild(Node* child);
    void removeFromParent();
    void onEnter();
    void onExit();
    void cleanup() {}

    PhysicsBody* getPhysicsBody() const { return _physicsBody; }
    void setPhysicsBody(PhysicsBody* body);
    void removeComponent(Component* component);

    EventDispatcher* getEventDispatcher() const;
    /// A node stands in for the scheduler too, which updates each component once a frame.
    Node* getScheduler() { return this; }
    void update(float delta);

  protected:
    PhysicsBody* _physicsBody = nullptr;

  private:
    std::string name_;
    Vec2 position_;
    float rotation_ = 0;
    Vec2 scale_{1, 1};
    Size size_{0, 0};
    Vec2 anchor_;
    mutable Mat4 transform_{};
    Node* parent_ = nullptr;
    Vector<Node*> children_;
    bool running_ = false;

    friend class PhysicsBody;
};

class Scene : public Node {
  public:
    static Scene* createWithPhysics();
    ~Scene() override;

    PhysicsWorld* getPhysicsWorld() const { return world_; }
    void stepPhysicsAndNavigation(float delta);

  private:
    PhysicsWorld* world_ = nullptr;
};

/// Keeps the points that it is given, for tests to read.
class DrawNode : public Node {
  public:
    static DrawNode* create();

    void clear() { marks.clear(); }
    void drawDot(const Vec2& center, float /*radius*/, const Color4F& color) { marks.push_back({{center}, color}); }
    void drawSegment(const Vec2& from, const Vec2& to, float /*radius*/, const Color4F& color) {
        marks.push_back({{from, to}, color});
    }
    void drawPolygon(const Vec2* points, int count, const Color4F& /*fill*/, float /*border*/, const Color4F& color) {
        marks.push_back({std::vector<Vec2>(points, points + count), color});
    }

    struct Mark {
        std::vector<Vec2> points;
        Color4F color;
    };

    std::vector<Mark> marks;
};

}  // namespace cocos2d
