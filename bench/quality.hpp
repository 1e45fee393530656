// How well a simulation keeps its constraints, judged from nothing but the bodies' poses.
#pragma once

#include "overlap.hpp"
#include "workload.hpp"

#include <utility>

namespace carom::bench {

/// Over all samples of a run. Lengths are in metres.
struct Quality {
    double mean_overlap = 0;  ///< Over the pairs that should collide and are within 5 mm of touching.
    double worst_overlap = 0;
    double worst_joint_gap = 0;
    std::size_t escaped = 0;  ///< Dynamic bodies that were ever outside their container, or not finite.
};

class QualityMeter {
  public:
    explicit QualityMeter(const Workload& workload);

    /// One pose for each body of the workload, empty for those that do not exist now.
    void sample(std::span<const std::optional<Transform>> poses);

    [[nodiscard]] Quality result() const;

  private:
    struct Part {
        Piece piece{};
        std::size_t body = 0;
        Filter filter{};
        Bounds bounds{};
    };

    void sample_overlaps(std::span<const std::optional<Transform>> poses);
    [[nodiscard]] bool should_collide(const Part& a, const Part& b) const;

    const Workload& workload_;
    std::vector<Part> parts_;                                  // In their bodies' frames.
    std::vector<std::pair<std::size_t, std::size_t>> joined_;  // Sorted.
    std::vector<bool> escaped_;
    std::size_t touching_pairs_ = 0;
    double total_overlap_ = 0;
    double worst_overlap_ = 0;
    double worst_joint_gap_ = 0;
};

}  // namespace carom::bench
