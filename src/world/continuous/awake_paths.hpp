// Boxes round this step's paths of the awake parts, as far as they matter to the bodies that are being swept.
#pragma once

#include "broadphase/box_list.hpp"
#include "world/continuous/legs.hpp"
#include "world/continuous/scope.hpp"
#include "world/continuous/sweepers.hpp"
#include "world/proximity/broadphase.hpp"

namespace carom::detail {

class AwakePaths {
  public:
    AwakePaths(const State& state, const Legs& legs, Broadphase& broadphase)
        : state_(state), legs_(legs), broadphase_(broadphase) {}

    // If no dynamic body stops them, threads may then search for all these bodies at once.
    // `kinematic_bodies` must last until it is next called.
    void index(Indices bodies, Indices kinematic_bodies, SweepScope scope);
    // Before any later search, which may be for another body.
    void prepare_for(std::uint32_t body);
    // After the body has started a new leg.
    void reindex(std::uint32_t body);
    // After a listener has added, moved or reshaped them.
    void reindex_parts(Indices parts);

    [[nodiscard]] bool empty() const { return quick_.empty() && calm_.empty(); }
    [[nodiscard]] bool has_dynamic_parts() const { return has_dynamic_parts_; }

    // True only if the body, which is on its first leg, and every awake one near it are too slow to need a sweep.
    [[nodiscard]] bool is_undisturbed(std::uint32_t body) const;

    // Calls `visit(part)` for the parts of other bodies whose paths meet the box. One may come twice.
    template <class Visit>
    CAROM_INLINE void query(std::uint32_t body, const Bounds& box, Visit visit) const {
        const auto consider = [&](std::uint32_t part) {
            // A callback may have removed it, or put it to sleep, since it was indexed.
            if (state_.body_of(part) != body && state_.space.awake_parts.contains(part)) {
                visit(part);
            }
        };
        quick_.query(box, consider);
        calm_.query(box, consider);
    }

  private:
    [[nodiscard]] bool can_find_any() const { return scope_.sees_awake || !kinematic_bodies_.empty(); }
    [[nodiscard]] bool matters(const Sweepers& to, std::uint32_t part) const;
    [[nodiscard]] float travel_of(std::uint32_t body) const;
    [[nodiscard]] float calm_limit(std::uint32_t body) const;
    [[nodiscard]] bool is_calm(std::uint32_t body) const;
    [[nodiscard]] Indices candidates();
    void list_quick(std::size_t searches);
    void list_calm(std::size_t searches);

    const State& state_;
    const Legs& legs_;
    Broadphase& broadphase_;

    Indices kinematic_bodies_;
    Vector<std::uint32_t> kinematic_parts_;
    SweepScope scope_;
    Sweepers sweepers_;  // Whom the index serves.
    BoxList quick_;
    BoxList calm_;           // Of dynamic bodies that go no farther than
    float calm_travel_ = 0;  // this. It is negative unless most bullets are that slow.
    // Set until the calm ones are listed, which often no search comes to need.
    std::optional<std::size_t> calm_searches_;
    Vector<std::uint32_t> calm_parts_;
    bool has_dynamic_parts_ = false;
};

}  // namespace carom::detail
