// What all queries share: finding the parts that their filter sees.
#pragma once

#include "base/memory.hpp"
#include "world/query/query_index.hpp"

#include <carom/query.hpp>

#include <algorithm>
#include <cstdint>

namespace carom::detail {

class Search {
  public:
    Search(const State& state, ShapeIndex index, const QueryFilter& filter)
        : state_(state), index_(index), filter_(filter) {}

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] std::uint32_t shape(std::uint32_t part) const { return state_.catalog->parts[part].shape; }
    [[nodiscard]] bool sees(std::uint32_t part) const;

    // These two visit parts whether or not the filter sees them, since most fail a cheaper test first.
    template <class Visit>
    void near_box(const Bounds& box, Visit visit) const {
        index_.resting.query(box, visit);
        index_.moving.query(box, visit);
    }

    // `visit` may lower `limit`.
    template <class Visit>
    void near_path(Vec2 from, Vec2 translation, Vec2 half_size, const float& limit, Visit visit) const {
        const auto step = [&](std::uint32_t part) {
            visit(part);
            return limit;
        };
        for (const BoxForest* forest : {&index_.moving, &index_.resting}) {
            forest->cast(from, translation, half_size, step, limit);
        }
    }

  private:
    const State& state_;
    ShapeIndex index_;
    const QueryFilter& filter_;
};

// Sorts findings by their order(), which must have no ties, and keeps the first for each shape.
template <class Finding>
void keep_best_of_each_shape(Vector<Finding>& findings) {
    std::sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return a.shape != b.shape ? a.shape < b.shape : a.order() < b.order();
    });
    findings.erase(std::unique(findings.begin(), findings.end(),
                               [](const Finding& a, const Finding& b) { return a.shape == b.shape; }),
                   findings.end());
    std::sort(findings.begin(), findings.end(),
              [](const Finding& a, const Finding& b) { return a.order() < b.order(); });
}

}  // namespace carom::detail
