// Bodies that must keep together: a jointed figure, and whatever rides on it or on them. If a sweep turned one of them
// alone, its joints would open and its riders would sink into it by the rest of the step's travel.
//
// Only the solver knows what an impact does to so many bodies. So a company keeps its velocities, and spends the rest
// of its step sliding along what it hit. The next solve finds it still in contact.
#pragma once

#include "base/memory.hpp"
#include "world/continuous/limbs.hpp"
#include "world/continuous/swept_hits.hpp"

namespace carom::detail {

class Company {
  public:
    Company(State& state, Legs& legs, const Paths& paths) : state_(state), legs_(legs), paths_(paths) {}

    // Finds the body's company, among the bodies that are not `left_out`. Any of its members would find the same one.
    void gather(std::uint32_t first, const IndexSet& left_out);
    void gather_alone(std::uint32_t body);
    // Drops those that a callback removed, moved or put to sleep.
    void drop_departed();

    // In order.
    [[nodiscard]] Indices members() const { return members_; }
    [[nodiscard]] float mass() const;
    [[nodiscard]] bool contains(std::uint32_t body) const;
    [[nodiscard]] bool is_alone() const { return members_.size() == 1 && !anchor_; }
    // It is jointed to something that it cannot move, so it cannot slide as a whole.
    [[nodiscard]] bool is_anchored() const { return anchor_.has_value(); }
    // It can keep its place against that body, if that moves, with no joint opening.
    [[nodiscard]] bool can_follow(std::uint32_t body) const { return anchor_.value_or(body) == body; }
    // About how far the quickest of its mounts goes in the whole step.
    [[nodiscard]] float mounts_travel() const { return mounts_travel_; }

    // From the time of the hit, moves every member aside by as much as the one that hit would have sunk.
    void slide(const SweptHit& hit, const StepRates& rates);
    // The same for that member alone, which opens its joints by as much.
    void nudge(const SweptHit& hit);
    // From that time, every member moves by `shift` and no more.
    void carry(const SweptHit& hit, Vec2 shift, const StepRates& rates);

  private:
    struct Mark {
        BodyId body;
        Vec2 start;  // Of its leg.
    };

    [[nodiscard]] bool ride_together(std::uint32_t a, std::uint32_t b) const;
    [[nodiscard]] float time_on_arc(const SweptHit& hit);
    template <class Change>
    void redirect(float time, const StepRates& rates, Change change);
    void mark();

    State& state_;
    Legs& legs_;
    const Paths& paths_;

    Vector<std::uint32_t> members_;
    Vector<Mark> marks_;
    Vector<Twist> losses_;
    IndexSet seen_;
    Limbs limbs_{state_, legs_};
    std::optional<std::uint32_t> anchor_;  // What it is jointed to and cannot move. The world stands for several.
    float mounts_travel_ = 0;
    bool is_rigid_ = false;  // Its members no longer move among themselves.
};

}  // namespace carom::detail
