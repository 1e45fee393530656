#include "world/continuous/foresight.hpp"

#include "base/growth.hpp"
#include "base/lean.hpp"

namespace carom::detail {

void Foresight::keep(std::uint32_t body, std::span<const SweptHit> hits) {
    if (!is_lean && !hits.empty()) {
        records_.resize(std::max(records_.size(), state_.motions.size()));
        records_[body] = {++now_, records_[body].turned_at, hits_.size(), hits.size()};
        append(hits_, hits.begin(), hits.end());
    }
}

bool Foresight::recall(std::uint32_t body, Vector<SweptHit>& hits) const {
    if (is_lean || body >= records_.size() || records_[body].kept_at <= forgotten_at_) {
        return false;
    }
    const Record& record = records_[body];
    const auto kept = std::span(hits_).subspan(record.first_hit, record.hit_count);
    bool is_current = record.turned_at < record.kept_at;
    if (is_current && record.kept_at != now_) {
        const auto check = [&](std::uint32_t other) { is_current &= records_[other].turned_at < record.kept_at; };
        for (const SweptHit& hit : kept) {
            check(state_.body_of(hit.target));
        }
        Bounds path = empty_bounds;
        for_each_part(state_, body, [&](std::uint32_t part) { path = merged(path, legs_.swept_bounds(part)); });
        awake_.query(body, path, [&](std::uint32_t part) { check(state_.body_of(part)); });
    }
    if (is_current) {
        hits.assign(kept.begin(), kept.end());
    }
    return is_current;
}

void Foresight::note_turn(std::uint32_t body) {
    if (!is_lean && !hits_.empty()) {
        records_[body].turned_at = ++now_;
    }
}

void Foresight::forget() {
    if (!is_lean) {
        hits_.clear();
        forgotten_at_ = now_;
    }
}

}  // namespace carom::detail
