// What a World is inside: its state, and the machinery that steps it.
#pragma once

#include "broadphase/bands.hpp"
#include "geometry/cook.hpp"
#include "solver/solver.hpp"
#include "world/model/state.hpp"
#include "world/rules/listeners.hpp"

#include <carom/world.hpp>

#include <atomic>
#include <exception>
#include <mutex>

namespace carom::detail {

// A part and where it is.
struct PlacedPart {
    std::uint32_t part = 0;
    Hull hull{};
    Transform frame{};
};

// Where a fast part meets another on its way.
struct SweptHit {
    float fraction = 0;
    std::uint32_t part = 0;
    std::uint32_t target = 0;
    ShapeId shape{};
    ShapeId target_shape{};
    Vec2 point{};
    Vec2 normal{};  // From the target.
    bool solid = false;
    bool reports = false;
};

// Something to put in order of a pair of indices.
struct Keyed {
    std::uint64_t key = 0;
    std::uint32_t index = 0;
};

// What one thread finds during a parallel phase. The step merges these in an order that does not depend on them.
struct alignas(64) Worker {
    struct NewPair {
        PairEnds ends;
        PairStatus status;
    };

    CollideJob collide{};
    Scratch scratch;
    std::vector<NewPair> new_pairs;
    std::vector<std::uint32_t> parted;
    std::vector<std::uint32_t> changed;
    std::vector<std::uint32_t> moved;
    std::vector<std::uint32_t> swept;
    std::vector<std::uint32_t> stopped;
    std::vector<std::uint32_t> candidates;
    std::vector<SweptHit> hits;
    std::vector<PlacedPart> neighbors;
    std::vector<HullVertex> vertices;
};

// Lists that a step reuses, so that it need not allocate.
struct StepLists {
    std::vector<std::uint32_t> awake_parts;
    std::vector<std::uint32_t> crowd;  // Awake parts that all ignore each other.
    std::vector<std::uint32_t> others;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> moved;
    std::vector<std::uint32_t> guests;      // Resting parts that moved.
    IndexSet stirred;                       // Their bodies.
    std::vector<std::uint32_t> poked;       // Pairs that are not active but need one look.
    std::vector<std::uint32_t> changed;     // Pairs that may need linking or unlinking.
    std::vector<std::uint32_t> overridden;  // Pairs that a pre-solve listener changed.
    std::vector<std::uint32_t> fast;
    std::vector<std::uint32_t> flood;
    std::vector<std::uint32_t> figure;
    IndexSet in_figure;
    std::vector<BodyId> lost;
    std::vector<BodyId> swept;
    std::vector<JointId> broken;
    std::vector<Keyed> sorted;
    std::vector<Keyed> spare;
    std::vector<Keyed> sightings;  // Reporting pairs with points, in order of their shapes.
    std::vector<Touch> touches;
    std::vector<Touch> late_touches;  // Those that began after the solve.
    std::vector<Hearer> hearers;
};

enum class Phase { pairs, collide, events, schedule, solve, boxes, continuous };
inline constexpr std::size_t phase_count = 7;

struct Engine {
    State state;
    Listeners listeners;
    ErrorHandler error_handler;

    const Kernels* kernels = nullptr;
    Simd requested_simd = Simd::automatic;
    std::unique_ptr<Team> team;
    std::vector<Worker> workers;

    Schedule schedule;
    Solver solver;
    Bands bands;
    StepLists lists;
    CookedShape cooked;
    RecordArray<Travel> travels{1};  // For each body. Only meaningful for awake ones, after the solve.
    StepRates rates;                 // Of the step under way, or else of the last.
    bool schedule_is_current = false;
    bool awake_parts_are_listed = false;
    bool crowd_is_known = false;
    bool boxes_moved = false;
    bool touches_are_current = false;   // No reporting pair has come or gone since they were last matched.
    bool touches_were_matched = false;  // In this step.
    bool shapes_departed = false;       // Since the touches were last checked for it.

    bool stepping = false;
    bool before_solve = false;  // Contact points are final for this step, and the solver has yet to use them.
    std::exception_ptr thrown;  // The first exception from a callback in this step.
    std::vector<Event> events;
    std::vector<BodyId> moved_bodies;
    std::array<PhaseTime, phase_count> phase_times{
        {{"pairs"}, {"collide"}, {"events"}, {"schedule"}, {"solve"}, {"boxes"}, {"continuous"}}};

    // Built on demand by whichever thread asks first: see shape_index().
    std::mutex index_mutex;
    std::atomic<bool> index_is_current{false};
    BoxForest moving;
    BoxForest swept;  // The awake parts' paths through this step, when the continuous pass needs them.

    // Tells this world's snapshots from others'.
    std::shared_ptr<const char> identity = std::make_shared<const char>();

    [[nodiscard]] const Catalog& catalog() const { return *state.catalog; }
    [[nodiscard]] Tolerances tolerances() const { return {state.def.units_per_meter}; }
    [[nodiscard]] Worker& worker(int index) { return workers[static_cast<std::size_t>(index)]; }

    [[nodiscard]] BodyId body_id(std::uint32_t body) const { return {body, state.nodes[body].generation}; }
    [[nodiscard]] ShapeId shape_id(std::uint32_t shape) const { return {shape, catalog().shapes[shape].generation}; }
    [[nodiscard]] JointId joint_id(std::uint32_t joint) const { return {joint, catalog().joints[joint].generation}; }

    [[nodiscard]] bool is_awake(std::uint32_t body) const { return state.awake_bodies.contains(body); }
    [[nodiscard]] bool is_dynamic(std::uint32_t body) const { return state.nodes[body].type == BodyType::dynamic; }
    // Made since the last step began. Building it up does not wake it.
    [[nodiscard]] bool is_new(std::uint32_t body) const {
        return catalog().bodies[body].serial >= state.first_new_serial;
    }
    [[nodiscard]] std::uint32_t body_of(std::uint32_t part) const { return catalog().covers[part].hull.body; }
    [[nodiscard]] const ShapeInfo& shape_of(std::uint32_t part) const {
        return catalog().shapes[catalog().parts[part].shape];
    }

    [[nodiscard]] PlacedPart placed(std::uint32_t part) const {
        const PartHull& hull = catalog().covers[part].hull;
        return {part,
                {&catalog().vertices[hull.first_vertex], hull.vertex_count, hull.radius},
                state.motions[hull.body].frame};
    }

    // Tells the error handler. Always false, so that a refusal can return it.
    bool refuse(ErrorCode code, std::string_view call, std::string_view cause) const;

    bool refuse_id(std::string_view noun, bool was_given_out, std::string_view call) const;

    // Whether the id is good. If not, refuses the call.
    template <class Kind>
    [[nodiscard]] bool check(Id<Kind> id, std::string_view call) const;

    // Runs the game's code from inside a step. An exception is kept for the step's end.
    template <class Callback>
    void guard(Callback&& callback) {
#if defined(__cpp_exceptions)
        try {
            callback();
        } catch (...) {
            thrown = thrown ? thrown : std::current_exception();
        }
#else
        callback();
#endif
    }
};

[[nodiscard]] inline bool exists(const State& state, BodyId id) {
    return id.index < state.nodes.size() && state.nodes[id.index].alive &&
           state.nodes[id.index].generation == id.generation;
}

[[nodiscard]] inline bool exists(const State& state, ShapeId id) {
    const PagedArray<ShapeInfo>& shapes = state.catalog->shapes;
    return id.index < shapes.size() && shapes[id.index].body != 0 && shapes[id.index].generation == id.generation;
}

[[nodiscard]] inline bool exists(const State& state, JointId id) {
    const std::vector<JointInfo>& joints = state.catalog->joints;
    return id.index < joints.size() && joints[id.index].serial != 0 && joints[id.index].generation == id.generation;
}

template <class Kind>
bool Engine::check(Id<Kind> id, std::string_view call) const {
    constexpr bool is_body = std::is_same_v<Id<Kind>, BodyId>;
    constexpr std::string_view noun = is_body ? "body" : std::is_same_v<Id<Kind>, ShapeId> ? "shape" : "joint";
    return exists(state, id) || refuse_id(noun, static_cast<bool>(id), call);
}

[[nodiscard]] inline bool has_touches(const Engine& engine) {
    return !engine.state.touches.empty() || !engine.lists.late_touches.empty();
}

// Skips 0, which is the null id.
[[nodiscard]] constexpr std::uint32_t next_generation(std::uint32_t generation) {
    return generation + 1 == 0 ? 1 : generation + 1;
}

// Every enabled part is in exactly one of the two, keyed by its index, under a box that holds it.
struct ShapeIndex {
    const BoxForest& resting;
    const BoxForest& moving;
};

inline void commit_resting(State& state) {
    if (state.resting->needs_commit()) {
        state.resting.edit().commit();
    }
}

// Brings the index up to date. Safe from several threads at once, while nothing changes the world.
[[nodiscard]] ShapeIndex shape_index(Engine& engine);

// The visitor may remove what it is given, and nothing else.
template <class Visit>
void for_each_part(const Engine& engine, std::uint32_t body, Visit visit) {
    for (std::uint32_t part = engine.state.nodes[body].first_part; part != 0;) {
        visit(std::exchange(part, engine.catalog().parts[part].next));
    }
}

template <class Visit>
void for_each_part(const Engine& engine, const ShapeInfo& shape, Visit visit) {
    std::uint32_t part = shape.first_part;
    for (std::uint32_t left = shape.part_count; left > 0; --left) {
        visit(std::exchange(part, engine.catalog().parts[part].next));
    }
}

template <class Visit>
void for_each_shape(const Engine& engine, std::uint32_t body, Visit visit) {
    for (std::uint32_t shape = engine.catalog().bodies[body].first_shape; shape != 0;) {
        visit(std::exchange(shape, engine.catalog().shapes[shape].next));
    }
}

// Calls `visit(pair, other body)`.
template <class Visit>
void for_each_pair(const Engine& engine, std::uint32_t body, Visit visit) {
    const Pairs& pairs = engine.state.pairs;
    for (std::uint32_t edge = engine.state.nodes[body].first_pair; edge != 0;) {
        const std::uint32_t pair = edge / 2;
        const std::uint32_t side = edge % 2;
        edge = pairs.links[pair].next[side];
        visit(pair, side == 0 ? pairs.ends[pair].body_b : pairs.ends[pair].body_a);
    }
}

// Calls `visit(joint, other body)`.
template <class Visit>
void for_each_joint(const Engine& engine, std::uint32_t body, Visit visit) {
    const Catalog& catalog = engine.catalog();
    for (std::uint32_t edge = catalog.bodies[body].first_joint; edge != 0;) {
        const std::uint32_t joint = edge / 2;
        const std::uint32_t side = edge % 2;
        edge = catalog.joint_links[joint].next[side];
        visit(joint, side == 0 ? catalog.joint_ends[joint].body_b : catalog.joint_ends[joint].body_a);
    }
}

// Entry 0 of `links` takes the writes meant for "none", which saves a branch.
inline void push_edge(std::vector<EdgeLinks>& links, std::uint32_t& head, std::uint32_t edge) {
    links[edge / 2].next[edge % 2] = head;
    links[edge / 2].previous[edge % 2] = 0;
    links[head / 2].previous[head % 2] = edge;
    head = edge;
}

inline void erase_edge(std::vector<EdgeLinks>& links, std::uint32_t& head, std::uint32_t edge) {
    const std::uint32_t next = links[edge / 2].next[edge % 2];
    const std::uint32_t previous = links[edge / 2].previous[edge % 2];
    links[next / 2].previous[next % 2] = previous;
    links[previous / 2].next[previous % 2] = next;
    head = head == edge ? next : head;
}

}  // namespace carom::detail
