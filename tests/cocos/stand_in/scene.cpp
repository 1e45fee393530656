#include "cocos2d.h"

#include <cstdarg>
#include <cstdio>

namespace cocos2d {
namespace {

template <class T>
T* pooled() {
    T* made = new T;
    made->autorelease();
    return made;
}

}  // namespace

const Vec2 Vec2::ZERO;

void log(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    std::vprintf(format, arguments);
    va_end(arguments);
    std::puts("");
}

void Ref::release() {
    if (--count_ == 0) {
        delete this;
    }
}

void Ref::autorelease() { PoolManager::getInstance()->objects_.push_back(this); }

PoolManager* PoolManager::getInstance() {
    static PoolManager pool;
    return &pool;
}

void PoolManager::clear() {
    std::vector<Ref*> objects;
    objects.swap(objects_);
    for (Ref* object : objects) {
        object->release();
    }
}

bool EventListenerCustom::init(const std::string& name, const std::function<void(EventCustom*)>& callback) {
    name_ = name;
    callback_ = callback;
    return true;
}

void EventDispatcher::addEventListenerWithFixedPriority(EventListenerCustom* listener, int /*priority*/) {
    if (listener->checkAvailable()) {
        listeners_.pushBack(listener);
    }
}

void EventDispatcher::dispatchEvent(EventCustom* event) {
    for (EventListenerCustom* listener : Vector<EventListenerCustom*>(listeners_)) {
        if (listener->name_ == event->name_) {
            listener->callback_(event);
        }
        if (event->_isStopped) {
            return;
        }
    }
}

Node* Node::create() { return pooled<Node>(); }

Node::~Node() {
    for (Node* child : children_) {
        child->parent_ = nullptr;
    }
    removeComponent(_physicsBody);
}

const Mat4& Node::getNodeToParentTransform() const {
    const float angle = -rotation_ * 3.14159265F / 180;
    const Vec2 x_axis = Vec2(std::cos(angle), std::sin(angle)) * scale_.x;
    const Vec2 y_axis = Vec2(-std::sin(angle), std::cos(angle)) * scale_.y;
    const Vec2 origin = position_ - x_axis * (anchor_.x * size_.width) - y_axis * (anchor_.y * size_.height);
    transform_ = {{x_axis.x, x_axis.y, 0, 0, y_axis.x, y_axis.y, 0, 0, 0, 0, 1, 0, origin.x, origin.y, 0, 1}};
    return transform_;
}

Scene* Node::getScene() const {
    if (parent_ == nullptr) {
        return nullptr;
    }
    return parent_->parent_ != nullptr ? parent_->getScene() : dynamic_cast<Scene*>(parent_);
}

void Node::addChild(Node* child) {
    children_.pushBack(child);
    child->parent_ = this;
    if (running_) {
        child->onEnter();
    }
}

void Node::removeFromParent() {
    Node* parent = parent_;
    if (parent != nullptr) {
        if (running_) {
            onExit();
        }
        parent_ = nullptr;
        parent->children_.eraseObject(this);
    }
}

void Node::onEnter() {
    if (_physicsBody != nullptr) {
        _physicsBody->onEnter();
    }
    for (Node* child : children_) {
        child->onEnter();
    }
    running_ = true;
}

void Node::onExit() {
    if (_physicsBody != nullptr) {
        _physicsBody->onExit();
    }
    running_ = false;
    for (Node* child : children_) {
        child->onExit();
    }
}

void Node::setPhysicsBody(PhysicsBody* body) {
    removeComponent(_physicsBody);
    Component* component = body;
    component->retain();
    component->_owner = this;
    component->onAdd();
}

void Node::removeComponent(Component* component) {
    if (component != nullptr && component->_owner == this) {
        component->onRemove();
        component->_owner = nullptr;
        component->release();
    }
}

EventDispatcher* Node::getEventDispatcher() const {
    static EventDispatcher dispatcher;
    return &dispatcher;
}

void Node::update(float delta) {
    if (Component* component = _physicsBody) {
        component->update(delta);
    }
    for (Node* child : children_) {
        child->update(delta);
    }
}

Scene* Scene::createWithPhysics() {
    Scene* scene = pooled<Scene>();
    scene->world_ = PhysicsWorld::construct(scene);
    return scene;
}

Scene::~Scene() { delete world_; }

void Scene::stepPhysicsAndNavigation(float delta) {
    if (world_->isAutoStep()) {
        world_->update(delta);
    }
}

DrawNode* DrawNode::create() { return pooled<DrawNode>(); }

}  // namespace cocos2d
