// Cocos2d-x's rules on a carom world. Internal: games use the classes in physics/.
//
// Cocos2d-x does not compile as C++20, nor carom as C++11, so this header includes neither.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace carom {
namespace cocos {

struct Engine;
struct Shape;
struct Touch;

/// Cocos2d-x's PHYSICS_INFINITY.
constexpr float boundless = std::numeric_limits<float>::max();

/// A joint's parameter that is still to be taken from its bodies.
constexpr float unmeasured = std::numeric_limits<float>::quiet_NaN();

// In seconds. A shorter step is skipped, and a longer one cut.
constexpr float shortest_step = 1e-6F;
constexpr float longest_step = 10;

struct Float2 {
    float x;
    float y;
};

/// Anticlockwise, with the same bits on every platform.
Float2 turned(Float2 v, float angle);

/// One of carom's ids.
struct Handle {
    std::uint32_t index;
    std::uint32_t generation;
};

struct Pose {
    Float2 position;
    float angle;
};

/// Everything within `radius` of a point, a segment, or a convex polygon that runs anticlockwise.
struct Piece {
    std::vector<Float2> points;
    float radius;
};

/// Keeps its own state while it is outside a simulation.
class Body {
  public:
    Body() = default;
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;

    // After changing one of these five, call apply_settings.
    float mass = 1;
    float moment = 1;
    bool dynamic = true;
    bool gravity = true;
    bool bullet = false;

    float speed_limit = boundless;
    float spin_limit = boundless;
    Float2 force{};  ///< Acts through the next step, as does `torque`.
    float torque = 0;
    void* owner = nullptr;

    void apply_settings();
    /// Always finite, as is the moment.
    float engine_mass() const;
    float engine_moment() const;

    Pose pose() const;
    void teleport(Pose pose);
    Float2 velocity() const;
    void set_velocity(Float2 velocity);
    float angular_velocity() const;
    void set_angular_velocity(float angular_velocity);
    /// As set_angular_velocity, but a body on a joint then turns at that rate for a step, whatever is in its way.
    void crank(float angular_velocity);
    /// `arm` leads from the body's origin to where the impulse acts.
    void apply_impulse(Float2 impulse, Float2 arm);

    /// Null outside a simulation.
    Engine* engine() const { return engine_; }
    void enter(Engine& engine);
    /// Takes its shapes out too. Not during a step.
    void leave();

  private:
    enum class Flight { none, launched, airborne };

    void before_step(Float2 world_gravity, float dt);
    void after_step(float dt);
    void limit_motion(Float2 pull, float dt);
    void tow(float dt);
    void finish_turn();
    void set_lead(Float2 lead);
    void set_moving();

    Engine* engine_ = nullptr;
    Handle id_{};
    std::size_t place_ = 0;  ///< In the engine's list of bodies.
    std::vector<Shape*> shapes_;
    bool moving_ = false;     ///< It has been given a velocity while not dynamic.
    bool disturbed_ = false;  ///< It was moved or changed by hand since the last step.
    float wedged_for_ = 0;    ///< For this many seconds more, it counts as being pushed out of an overlap.
    bool driven_ = false;     ///< In this step a callback has set its velocity, or made a contact of its give energy.

    Pose pose_{};
    Float2 velocity_{};
    float angular_velocity_ = 0;

    Float2 shift_{};     ///< How far it was moved by hand since the last step.
    bool tows_ = false;  ///< That move pulls on a joint.
    Float2 tow_velocity_{};

    bool jointed_ = false;     ///< In this update.
    bool cranked_ = false;     ///< The game has set its angular velocity since the last step,
    float cranked_angle_ = 0;  ///< which takes it to this angle.

    Flight flight_ = Flight::none;
    Float2 lead_{};  ///< Cocos2d-x's velocity minus carom's.
    Float2 acceleration_{};
    float angular_acceleration_ = 0;
    Float2 free_velocity_{};  ///< What carom's will be after this step, if nothing acts on the body.

    friend struct Joint;
    friend struct Shape;
    friend class Overlaps;
    friend class Simulation;
    friend class Touches;
};

struct Shape {
    // After changing one of these, call apply_settings.
    float friction = 0;
    float restitution = 0;
    std::uint32_t category = 0xFFFFFFFF;
    std::uint32_t mask = 0xFFFFFFFF;
    std::uint32_t contact_test = 0;
    int group = 0;
    bool sensor = false;
    Float2 one_way{};  ///< Zero: solid from every side.

    /// After moving their points, call apply_pieces. Their number stays the same.
    std::vector<Piece> pieces;
    void* owner = nullptr;

    Body* body = nullptr;     ///< Null outside a simulation.
    std::vector<Handle> ids;  ///< One for each piece.
    std::vector<Touch*> touches;

    void apply_settings();
    void apply_pieces();
    /// The body must be in a simulation.
    void enter(Body& onto);
    /// Ends its touches. Not during a step.
    void leave();
};

/// The parameters have Cocos2d-x's signs. After changing one, set `changed`.
struct Joint {
    enum class Kind { fixed, limit, pin, distance, spring, groove, rotary_spring, rotary_limit, ratchet, gear, motor };

    Kind kind = Kind::fixed;
    Body* a = nullptr;
    Body* b = nullptr;
    bool has_pivot = false;  ///< The anchors are still to be taken from `pivot`, a world point.
    Float2 pivot{};
    Float2 anchor_a{};  ///< Also the start of a groove.
    Float2 anchor_b{};
    Float2 groove_end{};
    float length = unmeasured;  ///< A rod's, a spring's at rest, or the most that a limit allows.
    float angle = unmeasured;   ///< A's minus B's, at rest.
    float stop = unmeasured;    ///< Where the game has put a ratchet's stop, until the bodies have reached it.
    float min = 0;              ///< A length or an angle.
    float max = 0;              ///< An angle.
    float stiffness = 0;
    float damping = 0;
    float phase = 0;
    float tooth = 0;
    float ratio = 0;
    float rate = 0;
    float max_force = boundless;
    float break_force = boundless;
    bool collide = true;
    bool enabled = true;
    bool changed = true;
    void* owner = nullptr;

    Engine* engine = nullptr;  ///< Null unless it holds its bodies.
    Handle id{};

    /// Fills in what is unmeasured, from the bodies as they are now.
    void measure();
    /// The angle that a ratchet cannot fall back past.
    float ratchet_stop() const;
    /// Makes, changes or removes carom's joint, as the parameters and the bodies require.
    void update(Engine& in);
    void leave();
};

/// Two pieces that report, from their begin to their separate. The signs are Cocos2d-x's.
struct Touch {
    Shape* a = nullptr;
    Shape* b = nullptr;
    std::array<Float2, 2> points{};
    int point_count = 0;
    Float2 normal{};
    float friction = 0;
    float restitution = 0;
    Float2 surface_velocity{};
    bool ignored = false;  ///< Until the pieces part.
    void* owner = nullptr;
};

class Observer {
  public:
    virtual bool begin(Touch& touch) = 0;
    virtual bool pre_solve(Touch& touch) = 0;
    virtual void post_solve(Touch& touch) = 0;
    virtual void separate(Touch& touch) = 0;
    virtual void broke(Joint& joint) = 0;
    virtual void refused(const std::string& why) = 0;

  protected:
    ~Observer() = default;
};

enum class Marks { joints, contacts };

class Canvas {
  public:
    virtual void line(Float2 from, Float2 to) = 0;
    virtual void dot(Float2 center, float radius) = 0;

  protected:
    ~Canvas() = default;
};

struct RayHit {
    Shape* shape;
    Float2 point;
    Float2 normal;
    float fraction;
};

/// One side of the question why two bodies collide or do not.
struct Party {
    std::string name;
    const Body* body;
    bool takes_part;
    std::vector<const Shape*> shapes;
};

struct Verdict {
    bool collides;
    bool reports;
    std::string reason;
};

/// `kept_apart`: a joint between the two has its collision switched off.
Verdict explain(const Party& a, const Party& b, bool kept_apart);

/// Every body and joint must leave before it is destroyed.
class Simulation {
  public:
    explicit Simulation(Observer& observer);
    ~Simulation();

    Engine& engine() { return *engine_; }
    void step(Float2 gravity, float dt);

    /// Nearest first. A shape that holds `from` is hit at fraction 0.
    std::vector<RayHit> cast_ray(Float2 from, Float2 to) const;
    std::vector<Shape*> shapes_at(Float2 point) const;
    /// Those with a piece whose bounding box meets the box.
    std::vector<Shape*> shapes_near(Float2 min, Float2 max) const;

    void draw(Canvas& canvas, Marks marks) const;
    std::uint64_t state_hash() const;

  private:
    std::unique_ptr<Engine> engine_;
};

}  // namespace cocos
}  // namespace carom
