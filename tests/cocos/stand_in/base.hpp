// Stand-ins for the classes of Cocos2d-x that the physics headers build on.
#pragma once

#include <sys/types.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#define CC_DLL

namespace cocos2d {

class Node;

/// The stand-in logs to standard output, as Cocos2d-x does.
void log(const char* format, ...);

struct Vec2 {
    Vec2() = default;
    Vec2(float across, float up) : x(across), y(up) {}

    Vec2 operator+(const Vec2& other) const { return {x + other.x, y + other.y}; }
    Vec2 operator-(const Vec2& other) const { return {x - other.x, y - other.y}; }
    Vec2 operator*(float factor) const { return {x * factor, y * factor}; }
    Vec2& operator+=(const Vec2& other) { return *this = *this + other; }
    bool operator==(const Vec2& other) const { return x == other.x && y == other.y; }
    bool operator!=(const Vec2& other) const { return !(*this == other); }
    float dot(const Vec2& other) const { return x * other.x + y * other.y; }
    float cross(const Vec2& other) const { return x * other.y - y * other.x; }
    float length() const { return std::sqrt(dot(*this)); }
    float distance(const Vec2& other) const { return (*this - other).length(); }

    static const Vec2 ZERO;
    float x = 0;
    float y = 0;
};

struct Size {
    Size(float across, float up) : width(across), height(up) {}

    float width;
    float height;
};

struct Rect {
    Rect(float x, float y, float width, float height) : origin(x, y), size(width, height) {}

    Vec2 origin;
    Size size;
};

class Ref {
  public:
    virtual ~Ref() = default;

    void retain() { ++count_; }
    void release();
    void autorelease();

  private:
    int count_ = 1;
};

/// Also stands in for its one pool.
class PoolManager {
  public:
    static PoolManager* getInstance();
    PoolManager* getCurrentPool() { return this; }
    void clear();

  private:
    std::vector<Ref*> objects_;

    friend class Ref;
};

/// Retains what it holds.
template <class T>
class Vector {
  public:
    using const_iterator = typename std::vector<T>::const_iterator;

    Vector() = default;
    Vector(const Vector& other) {
        for (T item : other) {
            pushBack(item);
        }
    }
    Vector& operator=(const Vector&) = delete;
    ~Vector() { clear(); }

    const_iterator begin() const { return items_.begin(); }
    const_iterator end() const { return items_.end(); }
    ssize_t size() const { return static_cast<ssize_t>(items_.size()); }
    bool empty() const { return items_.empty(); }
    T at(ssize_t index) const { return items_.at(static_cast<std::size_t>(index)); }
    T front() const { return items_.front(); }
    bool contains(T item) const { return std::find(begin(), end(), item) != end(); }

    void pushBack(T item) {
        items_.push_back(item);
        item->retain();
    }

    void eraseObject(T item) {
        if (contains(item)) {
            items_.erase(std::find(begin(), end(), item));
            item->release();
        }
    }

    void clear() {
        for (T item : items_) {
            item->release();
        }
        items_.clear();
    }

  private:
    std::vector<T> items_;
};

class Component : public Ref {
  public:
    bool isEnabled() const { return _enabled; }
    virtual void setEnabled(bool enabled) = 0;
    virtual void update(float delta) = 0;
    virtual void onAdd() = 0;
    virtual void onEnter() = 0;
    virtual void onExit() = 0;
    virtual void onRemove() = 0;

  protected:
    Node* _owner = nullptr;
    std::string _name;
    bool _enabled = true;

    friend class Node;
};

class EventCustom : public Ref {
  public:
    explicit EventCustom(const std::string& name) : name_(name) {}
    void stopPropagation() { _isStopped = true; }

  protected:
    bool _isStopped = false;

  private:
    std::string name_;

    friend class EventDispatcher;
};

class EventListenerCustom : public Ref {
  public:
    virtual bool checkAvailable() = 0;
    virtual EventListenerCustom* clone() = 0;

  protected:
    bool init(const std::string& name, const std::function<void(EventCustom*)>& callback);

  private:
    std::string name_;
    std::function<void(EventCustom*)> callback_;

    friend class EventDispatcher;
};

/// Calls listeners in the order in which they were added.
class EventDispatcher {
  public:
    void addEventListenerWithFixedPriority(EventListenerCustom* listener, int priority);
    void removeEventListener(EventListenerCustom* listener) { listeners_.eraseObject(listener); }
    void dispatchEvent(EventCustom* event);

  private:
    Vector<EventListenerCustom*> listeners_;
};

}  // namespace cocos2d
