// The pebble game of Jacobs and Hendrickson (1997), in its form for bodies and bars (Lee and Streinu, 2008).
#include "solver/mechanism/loops.hpp"

#include <algorithm>
#include <array>

namespace carom::detail {
namespace {

// A loop with fewer can swing right through a pose in which it is flat, as a parallelogram does, and must give there.
constexpr std::uint32_t spare_freedoms = 2;

// A body has a pebble for each freedom. Each is free, or covers a bar to another body. Giving bodies extra freedoms,
// which every joint takes away, asks that many more of each loop.
class PebbleGame {
  public:
    explicit PebbleGame(std::uint32_t bodies) : bodies_(bodies) {}

    // False if the bars so far already take some freedom from the two.
    bool join(std::uint32_t a, std::uint32_t b, std::uint32_t bars) {
        if (!gather_pebbles(a, b) || !gather_pebbles(b, a)) {
            return false;
        }
        std::fill_n(bodies_[b].pebbles.begin(), bars + spare_freedoms, a);
        return true;
    }

  private:
    static constexpr std::uint32_t none = ~0U;
    static constexpr std::ptrdiff_t freedoms = 3 + spare_freedoms;

    struct Body {
        std::array<std::uint32_t, freedoms> pebbles{none, none, none, none, none};
        std::uint32_t search = 0;  // The last that reached it,
        std::uint32_t from = 0;    // and by which body.
    };

    [[nodiscard]] std::ptrdiff_t free_pebbles(std::uint32_t body) const {
        return std::count(bodies_[body].pebbles.begin(), bodies_[body].pebbles.end(), none);
    }
    std::uint32_t& pebble(std::uint32_t body, std::uint32_t covering) {
        return *std::find(bodies_[body].pebbles.begin(), bodies_[body].pebbles.end(), covering);
    }

    bool gather_pebbles(std::uint32_t a, std::uint32_t b) {
        while (free_pebbles(a) < freedoms) {
            if (!fetch_pebble(a, b)) {
                return false;
            }
        }
        return true;
    }

    // Follows covered bars to the nearest free pebble that is not B's, and frees one of A's by turning them round.
    bool fetch_pebble(std::uint32_t a, std::uint32_t b) {
        bodies_[a].search = bodies_[b].search = ++search_;
        reached_.assign(1, a);
        for (std::size_t i = 0; i < reached_.size(); ++i) {
            for (std::uint32_t next : bodies_[reached_[i]].pebbles) {
                if (next == none || std::exchange(bodies_[next].search, search_) == search_) {
                    continue;
                }
                bodies_[next].from = reached_[i];
                if (free_pebbles(next) > 0) {
                    for (; next != a; next = bodies_[next].from) {
                        pebble(next, none) = bodies_[next].from;
                        pebble(bodies_[next].from, next) = none;
                    }
                    return true;
                }
                reached_.push_back(next);
            }
        }
        return false;
    }

    Vector<Body> bodies_;
    Vector<std::uint32_t> reached_;
    std::uint32_t search_ = 0;
};

}  // namespace

bool are_loops_loose(std::span<const Link> links, std::uint32_t bodies) {
    PebbleGame game(bodies + 1);  // All anchors are one more body.
    return std::all_of(links.begin(), links.end(), [&](const Link& link) {
        return link.bars == 0 || game.join(std::min(link.body_a, bodies), std::min(link.body_b, bodies), link.bars);
    });
}

}  // namespace carom::detail
