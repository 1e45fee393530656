// What a World is inside: its state, and the sub-systems that work on it. docs/architecture.md says who owns what.
//
// Each sub-system is given only what it uses, all of which is declared before it. None of them sees the Engine: that
// is for the edits, the step and the API, which tie them together.
#pragma once

#include "base/memory.hpp"
#include "geometry/cook.hpp"
#include "world/continuous/continuous.hpp"
#include "world/dynamics/dynamics.hpp"
#include "world/query/query_index.hpp"
#include "world/query/query_shape.hpp"

#include <carom/world.hpp>

namespace carom::detail {

enum class Phase { pairs, collide, events, schedule, solve, boxes, continuous };
using PhaseTimes = std::array<PhaseTime, 7>;

enum class Stage {
    idle,
    before_solve,  // Callbacks that run now find the step's contact points final, and not yet used.
    after_solve,
};

struct Engine : EngineAllocated {
    State state;
    Travels travels;
    Curvatures curvatures;
    Listeners listeners;
    Errors errors;
    Executor executor;
    Revision edits;  // Rises with each of the game's calls that may change anything.

    PairRules rules{state, listeners};
    Broadphase broadphase{state, state.space, executor};
    PairSearch pair_search{state, rules, broadphase, executor};
    Sleep sleep{state, travels, broadphase};
    Links links{state, sleep};
    NarrowPhase narrow_phase{state, state.pairs, curvatures, executor, rules};
    ContactPairs pairs{state, rules, sleep, links};
    Dynamics dynamics{state, travels, curvatures, executor};
    Dispatcher dispatcher{listeners, errors};
    ContactEvents contact_events{state, state.touches, listeners, errors, dispatcher, pairs};
    ContinuousPass continuous{state, travels, executor, rules, broadphase, sleep, pairs, contact_events, edits};
    QueryIndex query_index{state.space, broadphase};

    bool restores_listeners = false;
    bool feels_backing = true;  // See dialect.hpp.
    Stage stage = Stage::idle;
    Vector<BodyId> moved_bodies;
    PhaseTimes phase_times{{{"pairs"}, {"collide"}, {"events"}, {"schedule"}, {"solve"}, {"boxes"}, {"continuous"}}};

    Vector<std::uint32_t> stirred_bodies;  // Scratch for the step.
    CookedShape cooked;  // Scratch for the shape that a call is about to add, so that its memory is reused.
    QueryShape::Spare spare_shape;
    std::shared_ptr<const char> identity = make_counted<const char>();  // Tells its snapshots from others'.

    [[nodiscard]] static const Engine& of(const World& world) { return *world.engine_; }
    [[nodiscard]] static Engine& of(World& world) { return *world.engine_; }

    [[nodiscard]] bool is_stepping() const { return stage != Stage::idle; }

    // Whether the id is good. If not, refuses the call.
    template <class Kind>
    [[nodiscard]] CAROM_INLINE bool check(Id<Kind> id, std::string_view call) const {
        constexpr bool is_body = std::is_same_v<Id<Kind>, BodyId>;
        constexpr std::string_view noun = is_body ? "body" : std::is_same_v<Id<Kind>, ShapeId> ? "shape" : "joint";
        return exists(state, id) || errors.refuse_id(noun, static_cast<bool>(id), call);
    }
};

}  // namespace carom::detail
