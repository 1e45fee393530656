// What fields do to the bodies in them. Their forces are found afresh in each substep, and join gravity in the bodies'
// increments.
#pragma once

#include "base/lean.hpp"
#include "geometry/common_area.hpp"
#include "solver/schedule.hpp"

namespace carom::detail {

// One convex part of a dynamic body, near one convex part of a field. It holds copies of what the solve overwrites.
struct Exposure {
    std::uint32_t body = 0;
    std::uint32_t part = 0;
    std::uint32_t field_shape = 0;
    std::uint32_t field_part = 0;

    Hull hull{};
    Moments moments{};  // About the centre of mass, in the body's frame. All 0 for a sensor.
    Vec2 middle{};      // Of a disc that holds the hull, in the body's frame.
    float size = 0;     // Its radius.

    Field field{};
    Hull region{};
    double field_area = 0;  // Of the whole shape.
    Vec2 origin{};          // Of the shape, in its body's frame.
    Transform frame{};      // These three are of the field's body, as the step begins.
    Vec2 center{};
    Twist velocity{};
};

// Of a point in the field's frame. Rounding leaves cracks between tiles, which must not let the world's gravity in.
[[nodiscard]] inline bool is_inside(const Exposure& exposure, Vec2d point, const Tolerances& tolerances) {
    return signed_distance(exposure.region, point) <= 0.05F * tolerances.slop;
}

// Where fields that replace gravity overlap, the smallest decides.
[[nodiscard]] inline bool outranks(const Exposure& a, const Exposure& b) {
    return std::pair(a.field_area, a.field_shape) < std::pair(b.field_area, b.field_shape);
}

class FieldForces {
  public:
    // Between these two, add those of the awake bodies, in any order.
    void clear();
    void add(const Exposure& exposure) { exposures_.push_back(exposure); }
    void sort(std::uint32_t body_end);

    [[nodiscard]] bool empty() const { return is_lean || exposures_.empty(); }
    [[nodiscard]] std::size_t most_vertices() const { return most_vertices_; }

    // Threads may call these two for different groups at once. The first follows the loading of the bodies.
    void prepare(const Group& group, const GroupJob& job, CommonArea& common_area);
    void apply(const Group& group, const GroupJob& job, int substeps_done, CommonArea& common_area);

  private:
    struct ExposedBody {
        std::uint32_t body = 0;
        Range exposures{};
        float share = 1;  // Its own mass over that which the solver sees.
        Vec2 first_pull{};
        Twist first_increment{};
    };

    template <class Visit>
    void for_each_exposed(const Group& group, const GroupJob& job, Visit visit);

    Vector<Exposure> exposures_;
    Vector<ExposedBody> bodies_;
    Vector<std::uint32_t> places_;  // For each body of the world: its place in `bodies_` from 1, or 0.
    std::size_t most_vertices_ = 0;
};

}  // namespace carom::detail
