#include "solver/mechanism/elimination.hpp"

#include "base/index_set.hpp"
#include "solver/mechanism/loops.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace carom::detail {
namespace {

constexpr std::uint32_t not_yet = ~0U;

// The bodies that are left, by their number of neighbours. Equals are taken in turn, so that a chain is eaten from both
// ends at once and the processor has two independent sums to work on. A body is queued again whenever its number
// changes.
class DegreeQueue {
  public:
    void push(std::uint32_t body, std::uint32_t degree) {
        if (degree <= most_neighbors) {
            queues_[degree].push_back(body);
        }
    }

    template <class IsCurrent>
    [[nodiscard]] std::uint32_t pop(IsCurrent is_current) {
        for (std::uint32_t degree = 0; degree <= most_neighbors; ++degree) {
            while (taken_[degree] < queues_[degree].size()) {
                if (const std::uint32_t body = queues_[degree][taken_[degree]++]; is_current(body, degree)) {
                    return body;
                }
            }
        }
        return not_yet;
    }

  private:
    std::array<Vector<std::uint32_t>, most_neighbors + 1> queues_;
    std::array<std::size_t, most_neighbors + 1> taken_{};
};

// Makes each of these bodies a neighbour of the others. `bits` is zero for every body, before and after.
// The longest list is never read, since a hub's can hold the whole mechanism. The others tell who is in it.
void tie_together(std::span<const std::uint32_t> bodies, Vector<Vector<std::uint32_t>>& neighbors,
                  Vector<std::uint32_t>& degrees, Vector<std::uint32_t>& bits) {
    std::size_t longest = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        bits[bodies[i]] = 1U << i;
        longest = neighbors[bodies[i]].size() > neighbors[bodies[longest]].size() ? i : longest;
    }
    std::array<std::uint32_t, most_neighbors> tied{};
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        tied[i] |= 1U << i;
        if (i != longest) {
            for (const std::uint32_t other : neighbors[bodies[i]]) {
                tied[i] |= bits[other];
            }
            tied[longest] |= (tied[i] >> longest & 1U) << i;
        }
    }
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        for_each_bit(~tied[i] & ((1U << bodies.size()) - 1), [&](std::uint32_t j) {
            neighbors[bodies[i]].push_back(bodies[j]);
            ++degrees[bodies[i]];
        });
        bits[bodies[i]] = 0;
    }
}

}  // namespace

Owned<Elimination> Elimination::of(std::span<const Link> links, std::uint32_t bodies) {
    auto result = make_owned<Elimination>();
    Neighbors neighbors(bodies);
    if (!result->order_bodies(links, neighbors)) {
        return nullptr;
    }
    result->list_couplings(neighbors);
    result->list_joints(links);
    result->plan.is_span = result->plan.anchors > 1 && are_loops_loose(links, bodies);
    return result;
}

// By the minimum degree rule of Tinney and Walker (1967). Leaves each body with the neighbours that it had at its turn.
bool Elimination::order_bodies(std::span<const Link> links, Neighbors& neighbors) {
    const auto count = static_cast<std::uint32_t>(neighbors.size());
    Vector<std::uint32_t> degrees(count);
    Vector<std::uint32_t> bits(count);
    for (Vector<std::uint32_t>& list : neighbors) {
        list.reserve(most_neighbors);
    }
    for (const Link& link : links) {
        if (link.body_a != Link::anchor && link.body_b != Link::anchor) {
            tie_together(std::array{link.body_a, link.body_b}, neighbors, degrees, bits);
        }
    }

    DegreeQueue queue;
    for (std::uint32_t body = 0; body < count; ++body) {
        queue.push(body, degrees[body]);
    }
    turn_of_.assign(count, not_yet);
    for (std::uint32_t turn = 0; turn < count; ++turn) {
        const std::uint32_t body = queue.pop([&](std::uint32_t queued, std::uint32_t degree) {
            return turn_of_[queued] == not_yet && degrees[queued] == degree;
        });
        if (body == not_yet) {
            return false;
        }
        turn_of_[body] = turn;
        body_order.push_back(body);
        Vector<std::uint32_t>& left = neighbors[body];
        std::erase_if(left, [&](std::uint32_t other) { return turn_of_[other] != not_yet; });
        width = std::max(width, left.size());
        tie_together(left, neighbors, degrees, bits);
        for (const std::uint32_t other : left) {
            queue.push(other, --degrees[other]);
        }
    }
    return true;
}

void Elimination::list_couplings(const Neighbors& neighbors) {
    first_coupling_.push_back(0);
    for (const std::uint32_t body : body_order) {
        for (const std::uint32_t other : neighbors[body]) {
            later_body_.push_back(turn_of_[other]);
        }
        std::sort(later_body_.begin() + first_coupling_.back(), later_body_.end());
        first_coupling_.push_back(static_cast<std::uint32_t>(later_body_.size()));
    }
    for (std::size_t k = 0; k < body_order.size(); ++k) {
        for (std::uint32_t i = first_coupling_[k + 1]; i-- > first_coupling_[k];) {
            for (std::uint32_t j = i + 1; j < first_coupling_[k + 1]; ++j) {
                fill_.push_back(coupling_between(later_body_[i], later_body_[j]));
            }
        }
    }
    plan.bodies = static_cast<std::uint32_t>(body_order.size());
    plan.couplings = static_cast<std::uint32_t>(later_body_.size());
    plan.first_coupling = first_coupling_.data();
    plan.later_body = later_body_.data();
    plan.fill = fill_.data();
}

void Elimination::list_joints(std::span<const Link> links) {
    link_order.resize(links.size());
    std::iota(link_order.begin(), link_order.end(), 0U);
    std::sort(link_order.begin(), link_order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return std::pair(links[a].form, a) < std::pair(links[b].form, b);
    });
    const auto place = [&](std::uint32_t body) {
        return body == Link::anchor ? plan.bodies + plan.anchors++ : turn_of_[body];
    };
    for (const std::uint32_t index : link_order) {
        const Link& link = links[index];
        const std::uint32_t a = place(link.body_a);
        const std::uint32_t b = place(link.body_b);
        joints_.push_back({a, b, std::max(a, b) < plan.bodies ? coupling_between(a, b) : plan.couplings, 0, 0});
        ++plan.form_starts[static_cast<std::size_t>(link.form) + 1];
    }
    Vector<std::uint32_t> counts(plan.bodies + plan.anchors);
    for (const PlannedJoint& joint : joints_) {
        ++counts[joint.body_a];
        ++counts[joint.body_b];
    }
    for (PlannedJoint& joint : joints_) {
        joint.share_a = 1 / static_cast<float>(counts[joint.body_a]);
        joint.share_b = 1 / static_cast<float>(counts[joint.body_b]);
    }
    std::partial_sum(std::begin(plan.form_starts), std::end(plan.form_starts), plan.form_starts);
    plan.joints = joints_.data();
}

std::uint32_t Elimination::coupling_between(std::uint32_t a, std::uint32_t b) const {
    const auto found =
        std::find(later_body_.begin() + first_coupling_[std::min(a, b)], later_body_.end(), std::max(a, b));
    return static_cast<std::uint32_t>(found - later_body_.begin());
}

}  // namespace carom::detail
