// The curvatures of this step's followed contacts. They are no part of the state: the narrow phase finds them afresh.
#pragma once

#include "base/growth.hpp"
#include "solver/records.hpp"

#include <span>

namespace carom::detail {

class Curvatures {
  public:
    // `pairs` is how many there are in all.
    void replace(std::span<const FollowedPair> followed, std::size_t pairs) {
        for (const FollowedPair& old : list_) {
            places_[old.pair] = 0;
        }
        list_.clear();
        if (followed.empty()) {
            return;
        }
        if (pairs > places_.size()) {
            extend(pairs - places_.size(), places_);
        }
        list_.emplace_back();
        for (const FollowedPair& item : followed) {
            places_[item.pair] = static_cast<std::uint32_t>(list_.size());
            list_.push_back(item);
        }
    }

    [[nodiscard]] FollowedPairs view() const { return {list_.empty() ? nullptr : places_.data(), list_.data()}; }

  private:
    Vector<std::uint32_t> places_;
    Vector<FollowedPair> list_;
};

}  // namespace carom::detail
