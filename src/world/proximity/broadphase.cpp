#include "world/proximity/broadphase.hpp"

#include "base/growth.hpp"

#include <cassert>

namespace carom::detail {

template <class Change>
void Broadphase::journal(std::uint32_t part, Change change) {
    constexpr std::size_t least_room = 64;
    if (journal_.to != revision() || journal_.parts.size() > least_room + space_.awake_parts.size()) {
        journal_.from = 0;
    }
    if (journal_.from != 0 && part != 0) {
        journal_.parts.push_back(part);
    }
    journal_.all_moved = journal_.all_moved || part == 0;
    change();
    journal_.to = revision();
}

const BoxJournal* Broadphase::journal_since(std::uint64_t earlier) const {
    return earlier != 0 && journal_.from == earlier && journal_.to == revision() ? &journal_ : nullptr;
}

void Broadphase::start_journal() {
    journal_.from = journal_.to = revision();
    journal_.parts.clear();
    journal_.all_moved = false;
}

void Broadphase::insert(std::uint32_t part) {
    make_slot(part);
    journal(part, [&] {
        space_.awake_parts.assign(part, state_.is_awake(state_.body_of(part)));
        place_part(part);
    });
}

void Broadphase::insert_saved(std::uint32_t part, const PartBoxes& boxes, bool moved, bool refiltered) {
    make_slot(part);
    space_.boxes[part] = boxes;
    space_.box_changes.bump();
    space_.moved_parts.assign(part, moved);
    space_.refiltered_parts.assign(part, refiltered);
    if (state_.is_awake(state_.body_of(part))) {
        space_.awake_parts.insert(part);
    } else {
        file_resting(part);
    }
}

void Broadphase::erase(std::uint32_t part) {
    journal(part, [&] {
        space_.awake_parts.contains(part) ? space_.awake_parts.erase(part) : space_.resting.edit().erase(part);
        space_.boxes[part] = {};
        space_.box_changes.bump();
    });
    space_.moved_parts.erase(part);
    space_.refiltered_parts.erase(part);
    space_.departures.bump();
}

void Broadphase::refile(std::uint32_t body) {
    const bool awake = state_.is_awake(body);
    for_each_part(state_, body, [&](std::uint32_t part) {
        journal(part, [&] { space_.awake_parts.assign(part, awake); });
        awake ? space_.resting.edit().erase(part) : file_resting(part);
    });
}

void Broadphase::place(std::uint32_t body) {
    if (state_.nodes[body].enabled) {
        for_each_part(state_, body, [&](std::uint32_t part) { journal(part, [&] { place_part(part); }); });
    }
}

void Broadphase::refit(std::uint32_t part) {
    journal(part, [&] {
        space_.boxes[part].padded = empty_bounds;
        place_part(part);
    });
}

void Broadphase::update_awake_boxes() {
    constexpr std::uint32_t boxes_per_job = 512;
    const Indices parts = awake_parts();
    if (parts.empty()) {
        return;
    }
    const BoxJob job{state_.motions.data(), state_.catalog->covers.data(), space_.boxes.data_to_change(parts),
                     state_.tolerances().max_padding};
    threads_.fit(executor_);
    executor_.for_each_chunk(parts, boxes_per_job, parts.size() > 2 * boxes_per_job, [&](Indices chunk, int thread) {
        std::array<std::uint32_t, boxes_per_job> moved;
        const std::uint32_t count =
            executor_.kernels().update_boxes(job, chunk.data(), static_cast<std::uint32_t>(chunk.size()), moved.data());
        Vector<std::uint32_t>& out = threads_[thread].moved;
        append(out, moved.begin(), moved.begin() + count);
    });
    for (Findings& findings : threads_) {
        for (const std::uint32_t part : findings.moved) {
            space_.moved_parts.insert(part);
        }
        findings.moved.clear();
    }
    journal(0, [&] { space_.box_changes.bump(); });
}

void Broadphase::refilter(std::uint32_t part) {
    if (!state_.nodes[state_.body_of(part)].enabled) {
        return;
    }
    journal(part, [&] { space_.box_changes.bump(); });
    if (!space_.awake_parts.contains(part)) {
        file_resting(part);
    }
    if (space_.boxes[part].searched != empty_bounds) {
        space_.boxes[part].searched = empty_bounds;
        space_.moved_parts.insert(part);
        space_.refiltered_parts.insert(part);
    }
}

void Broadphase::commit_resting() {
    if (space_.resting->needs_commit()) {
        space_.resting.edit().commit();
    }
}

void Broadphase::finish_search(Indices moved) {
    assert(moved.size() == space_.moved_parts.size());
    for (const std::uint32_t part : moved) {
        space_.boxes[part].searched = space_.boxes[part].padded;
    }
    space_.moved_parts.clear();
    space_.refiltered_parts.clear();
}

Indices Broadphase::awake_parts() {
    if (listed_at_ != space_.awake_parts.revision()) {
        space_.awake_parts.list(awake_list_);
        awake_list_.resize(awake_list_.size() + max_lanes);
        listed_at_ = space_.awake_parts.revision();
    }
    return {awake_list_.data(), awake_list_.size() - max_lanes};
}

void Broadphase::make_slot(std::uint32_t part) {
    if (part >= space_.boxes.size()) {
        extend(part + 1 - space_.boxes.size(), space_.boxes);
    }
    assert(space_.boxes[part].padded == empty_bounds);
}

void Broadphase::place_part(std::uint32_t part) {
    const PlacedPart placed = state_.placed(part);
    const PartCover& cover = state_.catalog->covers[part];
    const Tolerances tolerances = state_.tolerances();
    PartBoxes& boxes = space_.boxes[part];
    boxes.tight = inflated(bounds_of(placed.hull, placed.frame), 0.5F * tolerances.speculative);
    space_.box_changes.bump();
    if (placed_ != nullptr) {
        placed_->push_back(part);
    }
    if (contains(boxes.padded, boxes.tight)) {
        return;
    }
    const bool moves = state_.nodes[cover.hull.body].type != BodyType::fixed;
    const float padding = std::min(padding_share * (cover.disc.reach + cover.disc.margin), tolerances.max_padding);
    boxes.padded = inflated(boxes.tight, moves ? padding : 0);
    space_.moved_parts.insert(part);
    if (!space_.awake_parts.contains(part)) {
        file_resting(part);
    }
}

void Broadphase::file_resting(std::uint32_t part) {
    BoxForest& resting = space_.resting.edit();
    resting.erase(part);
    resting.insert(part, space_.boxes[part].padded, marks(part));
}

}  // namespace carom::detail
