// Makes random calls on a World, with wild values and stale ids, also from inside callbacks. Beyond not crashing:
// every invariant holds after each call, every begin gets one separate, and a restored world steps as the original did.
#include "world/validate.hpp"

#include <carom/carom.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <set>
#include <span>
#include <vector>

namespace {

using namespace carom;

void require(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "broken promise: %s\n", promise);
        std::abort();
    }
}

void require_valid(const World& world) {
    const std::optional<std::string> fault = detail::find_broken_invariant(world);
    require(!fault, fault.value_or("").c_str());
}

/// Turns the fuzzer's bytes into arguments. Most are ordinary, so that bodies meet.
class Arguments {
  public:
    explicit Arguments(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool exhausted() const { return next_ >= bytes_.size(); }
    int byte() { return exhausted() ? 0 : bytes_[next_++]; }
    int below(int limit) { return byte() % limit; }
    bool rarely() { return byte() >= 224; }

    float number() {
        using Limits = std::numeric_limits<float>;
        constexpr std::array wild{Limits::quiet_NaN(),
                                  unlimited,
                                  -unlimited,
                                  Limits::max(),
                                  -Limits::max(),
                                  Limits::denorm_min(),
                                  1e-30F,
                                  1e-6F,
                                  0.004F,
                                  -0.0F,
                                  300.0F,
                                  -300.0F,
                                  9e3F,
                                  1e6F,
                                  -1e9F,
                                  1e19F};
        const int code = byte();
        return code >= 240 ? wild.at(static_cast<std::size_t>(code - 240))
                           : static_cast<float>(code < 160 ? code : 160 - code) / 32;
    }

    float size() { return 0.125F + number(); }
    float limit() { return rarely() ? number() : unlimited; }
    Vec2 vector() { return {number(), number()}; }
    std::optional<float> maybe_number() { return rarely() ? std::optional(number()) : std::nullopt; }
    std::optional<Vec2> maybe_vector() { return rarely() ? std::optional(vector()) : std::nullopt; }
    Categories categories() { return static_cast<Categories>(below(4)); }
    Filter filter() { return {categories() ^ 1, ~categories(), rarely() ? below(3) - 1 : 0, ~categories()}; }
    BodyType body_type() { return static_cast<BodyType>(2 - std::max(below(6) - 3, 0)); }

    template <class Id>
    Id pick(const std::vector<Id>& ids) {
        const auto index = static_cast<std::size_t>(byte());
        return ids.empty() || index == 255 ? Id{} : ids[index % ids.size()];
    }

    BodyDef body() {
        BodyDef def{
            .type = body_type(), .position = vector(), .angle = number(), .velocity = vector(), .tag = below(3)};
        if (rarely()) {
            def = {"odd",     def.type,       def.position,   def.angle,     40 * def.velocity, number(),
                   number(),  number(),       number(),       rarely(),      !rarely(),         !rarely(),
                   !rarely(), maybe_number(), maybe_number(), maybe_vector()};
        }
        return def;
    }

    ShapeDef shape() {
        if (!rarely()) {
            return {.filter = filter()};
        }
        return {"odd", vector(), number(), size(), number(), number(), filter(), rarely(), maybe_vector(), vector()};
    }

    Geometry geometry() {
        switch (below(6)) {
            case 0:
                return Box{size(), size(), maybe_number().value_or(0)};
            case 1:
                return Circle{size()};
            case 2:
                return Capsule{vector(), vector(), size()};
            case 3:
                return Segment{vector(), vector()};
            case 4:
                return Polygon{points(), maybe_number().value_or(0)};
            default:
                return Chain{points(), rarely()};
        }
    }

    Joint joint() {
        switch (below(14)) {
            case 0:
                return FixedJoint{maybe_vector(), vector(), vector(), maybe_number()};
            case 1:
                return PinJoint{maybe_vector(), vector(), vector(),       maybe_number(),
                                -limit(),       limit(),  maybe_number(), limit()};
            case 2:
                return DistanceJoint{vector(), vector(), maybe_number()};
            case 3:
                return LimitJoint{vector(), vector(), number(), maybe_number()};
            case 4:
                return SpringJoint{vector(), vector(), maybe_number(), number(), number()};
            case 5:
                return RotarySpringJoint{maybe_number(), number(), number()};
            case 6:
                return RotaryLimitJoint{-limit(), limit()};
            case 7:
                return RatchetJoint{number(), number()};
            case 8:
                return GearJoint{number(), maybe_number()};
            case 9:
                return MotorJoint{number()};
            case 10:
                return GrooveJoint{vector(), vector(), vector()};
            case 11:
                return SliderJoint{maybe_vector(), vector(), vector(),       vector(), maybe_number(),
                                   -limit(),       limit(),  maybe_number(), limit()};
            case 12:
                return WheelJoint{maybe_vector(), vector(), vector(), vector(),       number(),
                                  number(),       -limit(), limit(),  maybe_number(), limit()};
            default:
                return MouseJoint{vector(), maybe_vector(), number(), number()};
        }
    }

    JointDef joint_def() { return {"", !rarely(), limit(), limit(), limit(), limit()}; }

    WorldDef world() {
        return {.gravity = vector(),
                .units_per_meter = maybe_number().value_or(1),
                .substeps = below(6),
                .sleep = !rarely(),
                .friction_mix = static_cast<Mix>(below(6)),
                .restitution_mix = static_cast<Mix>(below(6)),
                .restitution_threshold = maybe_number(),
                .max_speed = maybe_number(),
                .max_angular_speed = maybe_number().value_or(10000),
                .report_when = static_cast<ReportWhen>(below(4)),
                .simd = rarely() ? Simd::scalar : Simd::automatic,
                .restore_listeners = below(2) == 1,
                .sweep_distance = limit()};
    }

  private:
    std::vector<Vec2> points() {
        std::vector<Vec2> all(static_cast<std::size_t>(below(9)));
        std::generate(all.begin(), all.end(), [this] { return vector(); });
        return all;
    }

    std::span<const std::uint8_t> bytes_;
    std::size_t next_ = 0;
};

class Caller {
  public:
    explicit Caller(std::span<const std::uint8_t> bytes) : in_(bytes) {
        world_.set_error_handler(
            [](const Error& error) { require(!error.message.empty(), "errors name their cause"); });
    }

    void play() {
        while (!in_.exhausted()) {
            call_anything();
        }
        check_replay();
        for (const BodyId body : world_.bodies()) {
            world_.destroy(body);
        }
        step(1.0F / 60);
        require(open_.empty(), "every begin gets a separate");
    }

  private:
    using OpenPairs = std::set<std::pair<ShapeId, ShapeId>>;

    void call_anything() {
        constexpr std::array calls{&Caller::create, &Caller::create,      &Caller::advance,     &Caller::advance,
                                   &Caller::remove, &Caller::change_body, &Caller::change_part, &Caller::listen,
                                   &Caller::ask,    &Caller::roll_back};
        (this->*calls.at(static_cast<std::size_t>(in_.byte()) % calls.size()))();
        require_valid(world_);
    }

    void create() {
        const int choice = in_.below(4);
        if (choice < 2) {
            bodies_.push_back(world_.create_body(in_.body()));
        }
        const BodyId body = choice < 2 ? bodies_.back() : in_.pick(bodies_);
        if (choice < 3) {
            const Geometry geometry = in_.geometry();
            shapes_.push_back(world_.add_shape(body, geometry, in_.shape()));
        } else {
            const BodyId other = in_.pick(bodies_);
            const Joint joint = in_.joint();
            joints_.push_back(world_.create_joint(other, body, joint, in_.joint_def()));
        }
    }

    void remove() {
        switch (in_.below(4)) {
            case 0:
                world_.destroy(in_.pick(bodies_));
                break;
            case 1:
                world_.destroy(in_.pick(shapes_));
                break;
            case 2:
                world_.destroy(in_.pick(joints_));
                break;
            default:
                world_.destroy(in_.pick(listeners_));
        }
    }

    void change_body() {
        const BodyId body = in_.pick(bodies_);
        const Vec2 vector = in_.vector();
        const float number = in_.number();
        switch (in_.below(10)) {
            case 0:
                world_.set_def(body, in_.body());
                break;
            case 1:
                world_.set_type(body, in_.body_type());
                break;
            case 2:
                world_.set_enabled(body, number > 0);
                break;
            case 3:
                world_.set_awake(body, number > 0);
                break;
            case 4:
                world_.teleport(body, vector, number);
                break;
            case 5:
                world_.drive_to(body, vector, number, in_.number());
                break;
            case 6:
                world_.set_velocity(body, vector);
                world_.set_angular_velocity(body, number);
                break;
            case 7:
                world_.apply_force(body, vector, in_.maybe_vector());
                world_.apply_torque(body, number);
                break;
            case 8:
                world_.apply_impulse(body, vector, in_.maybe_vector());
                world_.apply_angular_impulse(body, number);
                break;
            default:
                world_.set_filter(body, in_.filter());
        }
    }

    void change_part() {
        const ShapeId shape = in_.pick(shapes_);
        const JointId joint = in_.pick(joints_);
        switch (in_.below(5)) {
            case 0:
                world_.set_def(shape, in_.shape());
                break;
            case 1:
                world_.set_geometry(shape, in_.geometry());
                break;
            case 2:
                world_.set_joint(joint, in_.rarely() ? world_.joint(joint) : in_.joint());
                break;
            case 3:
                world_.set_def(joint, in_.joint_def());
                break;
            default:
                world_.set_def(in_.world());
        }
    }

    /// Returns whether to accept the contact.
    bool meddle() {
        if (in_.below(3) == 1) {
            call_anything();
        }
        return !in_.rarely();
    }

    void listen() {
        const BodyId body = in_.pick(bodies_);
        const ShapeId shape = in_.pick(shapes_);
        const std::vector<Scope> scopes{scope::AllContacts{},
                                        scope::Body{body},
                                        scope::Shape{shape},
                                        scope::Bodies{body, in_.pick(bodies_)},
                                        scope::Shapes{shape, in_.pick(shapes_)},
                                        scope::Group{1},
                                        scope::Tags{0, 1},
                                        scope::Layers{1, 3}};
        const auto override = [this](Contact& contact) {
            contact.friction = in_.maybe_number().value_or(contact.friction);
            contact.restitution = in_.maybe_number().value_or(contact.restitution);
            contact.surface_velocity = in_.maybe_vector().value_or(contact.surface_velocity);
            return meddle();
        };
        const auto hear = [this](const auto&) { return meddle(); };
        const ContactListener listener{hear, override, hear, hear, in_.rarely() ? body : BodyId{}};
        listeners_.push_back(in_.rarely() ? world_.listen_for_breaks(hear) : world_.listen(in_.pick(scopes), listener));
    }

    void ask() {
        const Vec2 from = in_.vector();
        const Vec2 to = in_.vector();
        const BodyId body = in_.pick(bodies_);
        const ShapeId shape = in_.pick(shapes_);
        for (const CastHit& hit : world_.cast_ray_all(from, to)) {
            require(world_.exists(hit.shape) && hit.fraction >= 0 && hit.fraction <= 1, "a ray hits live shapes");
        }
        for (const ShapeId found : world_.overlap_box({from, to})) {
            require(world_.exists(found), "an overlap finds live shapes");
        }
        const std::optional<CastHit> hit = world_.cast_shape(in_.geometry(), {from}, to);
        require(!hit || world_.exists(hit->shape), "a cast hits live shapes");
        const std::optional<ClosestPoints> closest = world_.closest_points(shape, in_.pick(shapes_));
        require(!closest || std::isfinite(closest->distance), "distances are finite");
        for (const Contact& contact : world_.contacts(body)) {
            require(contact.a.body == body, "the body that is asked is side A");
        }
        require(!world_.exists(shape) || world_.exists(world_.body(shape)), "a shape goes with its body");
        static_cast<void>(world_.explain(body, in_.pick(bodies_)));
    }

    void roll_back() {
        if (in_.below(2) == 0) {
            saved_open_ = world_.snapshot(saved_) ? open_ : saved_open_;
        } else if (world_.restore(saved_)) {
            open_ = saved_open_;
        }
    }

    void advance() {
        const float dt = in_.maybe_number().value_or(1.0F / 60);
        for (int left = in_.rarely() ? 40 : 2; left > 0 && steps_ < 200; --left, ++steps_) {
            step(dt);
        }
    }

    void step(float dt) {
        if (!world_.step(dt)) {
            return;
        }
        for (const Event& event : world_.events()) {
            const auto pair = std::minmax(event.contact.a.shape, event.contact.b.shape);
            require(event.type != EventType::begin || open_.insert(pair).second, "a pair begins once");
            require(event.type != EventType::separate || open_.erase(pair) == 1, "a separate follows a begin");
        }
        require_valid(world_);
        for (const BodyId body : world_.moved_bodies()) {
            require(world_.exists(body), "moved bodies exist");
        }
    }

    void check_replay() {
        // A file holds no listeners, so the original must do without them too.
        for (const ListenerId listener : listeners_) {
            world_.destroy(listener);
        }
        // One whose body is gone cannot be destroyed, and lasts until the end of the next step.
        if (!listeners_.empty()) {
            step(1.0F / 60);
        }
        world_.snapshot(saved_);
        const Result<Snapshot> decoded = Snapshot::decode(saved_.encode());
        require(static_cast<bool>(decoded), decoded.error().message.c_str());
        World copy({.simd = Simd::scalar});
        copy.set_error_handler([](const Error&) {});
        require(copy.restore(*decoded), "a saved world can be restored");
        require_valid(copy);
        for (int i = 0; i < 3; ++i) {
            step(1.0F / 60);
            copy.step(1.0F / 60);
        }
        const std::optional<Difference> difference = first_difference(world_, copy);
        require(!difference, difference ? difference->message.c_str() : "");
    }

    Arguments in_;
    World world_;
    std::vector<BodyId> bodies_;
    std::vector<ShapeId> shapes_;
    std::vector<JointId> joints_;
    std::vector<ListenerId> listeners_;
    OpenPairs open_;
    Snapshot saved_;
    OpenPairs saved_open_;
    int steps_ = 0;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Caller({data, size}).play();
    return 0;
}
