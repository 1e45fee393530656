// A bullet is swept once to learn when its next hit is due, and needs the same hits again when that time comes. They
// are kept until something happens that a new sweep might notice, so keeping them changes no result.
#pragma once

#include "world/continuous/swept_hits.hpp"

namespace carom::detail {

class Foresight {
  public:
    Foresight(const State& state, const Legs& legs, const AwakePaths& awake)
        : state_(state), legs_(legs), awake_(awake) {}

    void keep(std::uint32_t body, std::span<const SweptHit> hits);
    // False if the body must be swept again.
    [[nodiscard]] bool recall(std::uint32_t body, Vector<SweptHit>& hits) const;

    // The body has a new leg.
    void note_turn(std::uint32_t body);
    // Anything may have changed.
    void forget();

  private:
    // Times are counts of what has been kept and noted.
    struct Record {
        std::uint64_t kept_at = 0;
        std::uint64_t turned_at = 0;
        std::size_t first_hit = 0;
        std::size_t hit_count = 0;
    };

    const State& state_;
    const Legs& legs_;
    const AwakePaths& awake_;

    Vector<Record> records_;  // For each body, once any has been kept.
    Vector<SweptHit> hits_;
    std::uint64_t now_ = 0;
    std::uint64_t forgotten_at_ = 0;
};

}  // namespace carom::detail
