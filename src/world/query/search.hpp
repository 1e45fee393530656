// What all queries share: finding the parts that their filter sees.
#pragma once

#include "base/short_list.hpp"
#include "geometry/cook.hpp"
#include "world/query/query_index.hpp"

#include <carom/query.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace carom::detail {

// What an answer says of the part that it found.
struct Owners {
    BodyId body{};
    ShapeId shape{};
    int segment = -1;
};

[[nodiscard]] inline Owners owners_of(const State& state, std::uint32_t part) {
    const Part& found = state.catalog->parts[part];
    return {state.body_id(state.body_of(part)), state.shape_id(found.shape), found.segment};
}

class Search {
  public:
    Search(const State& state, ShapeIndex index, const QueryFilter& filter)
        : state_(state), index_(index), filter_(filter) {}

    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] float units_per_meter() const { return state_.def.units_per_meter; }
    [[nodiscard]] PlacedPart placed(std::uint32_t part) const { return state_.placed(part); }
    [[nodiscard]] std::uint32_t shape(std::uint32_t part) const { return state_.catalog->parts[part].shape; }
    [[nodiscard]] bool is_piece(std::uint32_t part) const {
        return (state_.catalog->parts[part].traits & part_trait::piece) != 0;
    }
    [[nodiscard]] Owners owners(std::uint32_t part) const { return owners_of(state_, part); }
    [[nodiscard]] bool sees(std::uint32_t part) const;
    // Whether a cast goes through the part, having started in it or else met it with that outward normal.
    [[nodiscard]] bool passes(std::uint32_t part, bool starts_in_it, Vec2 normal) const;

    // These two also visit parts that the filter does not see, since most fail a cheaper test first.
    template <class Visit>
    void near_box(const Bounds& box, Visit visit) const {
        for (const BoxForest* forest : {&index_.resting, &index_.moving}) {
            forest->query(box, wanted_marks(), visit);
        }
    }

    // `visit` may lower `limit`.
    template <class Visit>
    void near_path(Vec2 from, Vec2 translation, Vec2 half_size, const float& limit, Visit visit) const {
        const auto step = [&](std::uint32_t part) {
            visit(part);
            return limit;
        };
        for (const BoxForest* forest : {&index_.resting, &index_.moving}) {
            forest->cast(from, translation, half_size, step, limit, wanted_marks());
        }
    }

  private:
    [[nodiscard]] BoxForest::Marks wanted_marks() const {
        return filter_.mask != all_categories && filter_.group <= 0 ? marks_for(filter_.mask) : BoxForest::all_marks;
    }

    const State& state_;
    ShapeIndex index_;
    const QueryFilter& filter_;
};

// One geometry outside any world, searched as a world is. Its pieces stand for parts.
class LoneShape {
  public:
    LoneShape(const CookedShape& shape, const Transform& at) : shape_(shape), at_(at) {}

    [[nodiscard]] std::size_t size() const { return shape_.pieces.size(); }
    [[nodiscard]] static float units_per_meter() { return 1; }
    [[nodiscard]] PlacedPart placed(std::uint32_t part) const { return {part, shape_.hull(shape_.pieces[part]), at_}; }
    [[nodiscard]] static std::uint32_t shape(std::uint32_t /*part*/) { return 0; }
    [[nodiscard]] bool is_piece(std::uint32_t /*part*/) const { return size() > 1; }
    [[nodiscard]] Owners owners(std::uint32_t part) const { return {.segment = shape_.pieces[part].segment}; }
    [[nodiscard]] static bool sees(std::uint32_t /*part*/) { return true; }
    [[nodiscard]] static bool passes(std::uint32_t /*part*/, bool /*starts_in_it*/, Vec2 /*normal*/) { return false; }

    template <class Visit>
    void near_box(const Bounds& box, Visit visit) const {
        for (std::uint32_t part = 0; part < size(); ++part) {
            if (overlap(box, bounds_of(placed(part).hull, at_))) {
                visit(part);
            }
        }
    }

    template <class Visit>
    void near_path(Vec2 from, Vec2 translation, Vec2 half_size, const float& /*limit*/, Visit visit) const {
        const Bounds start{from - half_size, from + half_size};
        const Bounds path = merged(start, {start.min + translation, start.max + translation});
        near_box(inflated(path, 1e-6F * (length(from) + length(translation) + length(half_size))), visit);
    }

  private:
    const CookedShape& shape_;
    Transform at_;
};

// Where a list of answers goes: all into a new vector, or as many as fit into the caller's buffer.
template <class Answer>
class Answers {
  public:
    Answers(std::vector<Answer>& list) : list_(&list) {}
    Answers(std::span<Answer> buffer) : buffer_(buffer) {}

    // Returns the number of findings.
    template <class Findings, class Publish>
    std::size_t fill(Findings& findings, Publish publish) {
        if (list_ != nullptr) {
            list_->resize(findings.size());
            buffer_ = *list_;
        }
        std::transform(findings.begin(), findings.begin() + std::min(findings.size(), buffer_.size()), buffer_.begin(),
                       publish);
        return findings.size();
    }

  private:
    std::vector<Answer>* list_ = nullptr;
    std::span<Answer> buffer_;
};

// Sorts findings by their order(), which must have no ties, and keeps the first for each shape.
template <class Finding>
void keep_best_of_each_shape(ShortList<Finding>& findings) {
    std::sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return a.shape != b.shape ? a.shape < b.shape : a.order() < b.order();
    });
    findings.cut_at(std::unique(findings.begin(), findings.end(),
                                [](const Finding& a, const Finding& b) { return a.shape == b.shape; }));
    std::sort(findings.begin(), findings.end(),
              [](const Finding& a, const Finding& b) { return a.order() < b.order(); });
}

}  // namespace carom::detail
