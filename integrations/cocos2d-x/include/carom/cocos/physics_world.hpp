#pragma once

#include <carom/cocos/physics_body.hpp>
#include <carom/cocos/physics_contact.hpp>

#include <cstdint>
#include <functional>
#include <list>  // Games lean on the stock header's including it.
#include <string>
#include <vector>

namespace cocos2d {

class DrawNode;
class Scene;

struct PhysicsRayCastInfo {
    PhysicsShape* shape;
    Vec2 start;
    Vec2 end;
    Vec2 contact;
    Vec2 normal;
    float fraction;
    void* data;
};

// A query stops when its callback returns false.
using PhysicsRayCastCallbackFunc = std::function<bool(PhysicsWorld& world, const PhysicsRayCastInfo& info, void* data)>;
using PhysicsQueryRectCallbackFunc = std::function<bool(PhysicsWorld& world, PhysicsShape& shape, void* data)>;
using PhysicsQueryPointCallbackFunc = PhysicsQueryRectCallbackFunc;

/// carom's own.
struct PhysicsExplanation {
    bool collides;       ///< The bodies could push each other.
    bool reports;        ///< They would give contact events.
    std::string reason;  ///< The rule that decided, in plain words.
};

/// What is added takes part from the next update. What a callback removes takes part until then.
class CC_DLL PhysicsWorld : private carom::cocos::Observer {
  public:
    static const int DEBUGDRAW_NONE = 0;
    static const int DEBUGDRAW_SHAPE = 1;
    static const int DEBUGDRAW_JOINT = 2;
    static const int DEBUGDRAW_CONTACT = 4;
    static const int DEBUGDRAW_ALL = DEBUGDRAW_SHAPE | DEBUGDRAW_JOINT | DEBUGDRAW_CONTACT;

    Scene& getScene() const { return scene_; }
    Vec2 getGravity() const { return gravity_; }
    void setGravity(const Vec2& gravity) { gravity_ = gravity; }

    const Vector<PhysicsBody*>& getAllBodies() const { return bodies_; }
    PhysicsBody* getBody(int tag) const;
    void removeBody(PhysicsBody* body);
    void removeBody(int tag) { removeBody(getBody(tag)); }
    void removeAllBodies();

    void addJoint(PhysicsJoint* joint);
    void removeJoint(PhysicsJoint* joint, bool destroy = true);
    void removeAllJoints(bool destroy = true);

    // Queries take no notice of masks or groups.
    /// Nearest first.
    void rayCast(const PhysicsRayCastCallbackFunc& callback, const Vec2& start, const Vec2& end, void* data);
    /// Goes by bounding boxes.
    void queryRect(const PhysicsQueryRectCallbackFunc& callback, const Rect& rect, void* data);
    void queryPoint(const PhysicsQueryPointCallbackFunc& callback, const Vec2& point, void* data);
    Vector<PhysicsShape*> getShapes(const Vec2& point) const;
    /// The one that the point is deepest in, sensors aside.
    PhysicsShape* getShape(const Vec2& point) const;

    bool isAutoStep() const { return auto_step_; }
    void setAutoStep(bool auto_step) { auto_step_ = auto_step; }
    /// Only when automatic stepping is off.
    void step(float delta);

    // These four shape automatic stepping. Each ignores a value that makes no sense.
    float getSpeed() const { return speed_; }
    void setSpeed(float speed) { speed_ = speed >= 0 ? speed : speed_; }
    /// In frames for each update.
    int getUpdateRate() const { return update_rate_; }
    void setUpdateRate(int rate) { update_rate_ = rate > 0 ? rate : update_rate_; }
    /// Whole steps, each with its callbacks. More than one sets the update rate back to 1.
    int getSubsteps() const { return substeps_; }
    void setSubsteps(int steps);
    /// In steps a second. Once set, it overrides the update rate and the substeps.
    int getFixedUpdateRate() const { return fixed_rate_; }
    void setFixedUpdateRate(int rate) { fixed_rate_ = rate > 0 ? rate : fixed_rate_; }

    void setPreUpdateCallback(const std::function<void()>& callback) { before_update_ = callback; }
    void setPostUpdateCallback(const std::function<void()>& callback) { after_update_ = callback; }

    int getDebugDrawMask() const { return debug_mask_; }
    void setDebugDrawMask(int mask);
    void setDebugDrawGlobalZOrder(float order) { debug_order_ = order; }

    /// carom's own. Why two bodies collide, or do not.
    PhysicsExplanation explain(const PhysicsBody& a, const PhysicsBody& b) const;
    /// carom's own. A digest of every body's state.
    std::uint64_t getStateHash() const { return simulation_.state_hash(); }

  private:
    /// While one exists, nothing enters or leaves the simulation.
    class Hold {
      public:
        explicit Hold(PhysicsWorld& world) : holds_(++world.holds_) {}
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { --holds_; }

      private:
        int& holds_;
    };

    // Scene calls these three.
    static PhysicsWorld* construct(Scene* scene) { return new PhysicsWorld(*scene); }
    virtual ~PhysicsWorld();
    void update(float delta);

    explicit PhysicsWorld(Scene& scene) : scene_(scene), simulation_(*this) {}

    void add_body(PhysicsBody* body);
    /// Brings in the queued changes, unless the world is held.
    void settle();
    void swap_joints(std::size_t first, std::size_t second);
    void follow_nodes();
    void step_automatically(float delta);
    void visit(const std::vector<carom::cocos::Shape*>& shapes, const PhysicsQueryRectCallbackFunc& callback,
               void* data);
    void draw();

    bool dispatch(carom::cocos::Touch& touch, PhysicsContact::EventCode code);
    bool begin(carom::cocos::Touch& touch) override;
    bool pre_solve(carom::cocos::Touch& touch) override;
    void post_solve(carom::cocos::Touch& touch) override;
    void separate(carom::cocos::Touch& touch) override;
    void broke(carom::cocos::Joint& core) override;
    void refused(const std::string& why) override;

    Scene& scene_;
    carom::cocos::Simulation simulation_;
    Vector<PhysicsBody*> bodies_;
    Vector<PhysicsBody*> unsettled_;
    std::vector<PhysicsJoint*> joints_;
    std::size_t present_joints_ = 0;  ///< These come first. The rest were removed while the world was held.
    int holds_ = 0;
    bool closing_ = false;

    Vec2 gravity_{0, -98};
    bool auto_step_ = true;
    float speed_ = 1;
    int update_rate_ = 1;
    int substeps_ = 1;
    int fixed_rate_ = 0;
    int frames_owed_ = 0;
    float time_owed_ = 0;
    std::function<void()> before_update_;
    std::function<void()> after_update_;

    int debug_mask_ = DEBUGDRAW_NONE;
    float debug_order_ = 0;
    DrawNode* debug_node_ = nullptr;

    friend class PhysicsBody;
    friend class PhysicsJoint;
    friend class Scene;
};

}  // namespace cocos2d
