#include "solver/mechanism/mechanisms.hpp"

#include "base/growth.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace carom::detail {
namespace {

constexpr std::uint32_t unnumbered = ~0U;

// Plans that are out of use are kept up to this many, since a mechanism that sleeps will wake.
constexpr std::size_t most_idle_patterns = 32;

std::uint32_t pushed_end(const AwakeJoint& joint) { return joint.pushes_a ? joint.body_a : joint.body_b; }

}  // namespace

void Mechanisms::update(std::span<const AwakeJoint> joints, std::uint32_t body_end) {
    if (is_whole_ && std::equal(joints.begin(), joints.end(), joints_.begin(), joints_.end())) {
        return;
    }
    is_whole_ = false;
    joints_.assign(joints.begin(), joints.end());
    parents_.resize(std::max<std::size_t>(parents_.size(), body_end));
    numbers_.resize(parents_.size());
    sort_by_mechanism();

    mechanisms_.clear();
    indices_.clear();
    net_joints_.clear();
    for (auto& [links, pattern] : patterns_) {
        pattern.in_use = false;
    }
    std::uint32_t begin = 0;
    for (const std::uint32_t end : ends_) {
        add(std::span(sorted_).subspan(begin, end - begin));
        begin = end;
    }
    // Like ones come together, to be bundled.
    std::sort(mechanisms_.begin(), mechanisms_.end(), [](const Mechanism& a, const Mechanism& b) {
        return a.plan != b.plan ? std::less()(a.plan, b.plan) : a.first_index < b.first_index;
    });

    std::size_t idle = 0;
    std::erase_if(patterns_, [&](const auto& entry) { return !entry.second.in_use && ++idle > most_idle_patterns; });
    is_whole_ = true;
}

std::uint32_t Mechanisms::root(std::uint32_t body) {
    while (parents_[body] != body) {
        body = parents_[body] = parents_[parents_[body]];
    }
    return body;
}

void Mechanisms::sort_by_mechanism() {
    const auto reset_numbers = [&] {
        for (const AwakeJoint& joint : joints_) {
            numbers_[joint.body_a] = numbers_[joint.body_b] = unnumbered;
        }
    };
    for (const AwakeJoint& joint : joints_) {
        parents_[joint.body_a] = joint.body_a;
        parents_[joint.body_b] = joint.body_b;
    }
    for (const AwakeJoint& joint : joints_) {
        if (joint.pushes_a && joint.pushes_b) {
            parents_[root(joint.body_b)] = root(joint.body_a);
        }
    }

    reset_numbers();
    ends_.clear();
    for (const AwakeJoint& joint : joints_) {
        std::uint32_t& number = numbers_[root(pushed_end(joint))];
        if (number == unnumbered) {
            number = static_cast<std::uint32_t>(ends_.size());
            ends_.push_back(0);
        }
        ++ends_[number];
    }
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
    sorted_.resize(joints_.size());
    for (const AwakeJoint& joint : joints_) {
        sorted_[ends_[numbers_[root(pushed_end(joint))]]++] = joint;
    }
    reset_numbers();
}

void Mechanisms::add(std::span<const AwakeJoint> joints) {
    links_.clear();
    bodies_.clear();
    const auto number = [&](std::uint32_t body, bool is_pushed) {
        if (is_pushed && numbers_[body] == unnumbered) {
            numbers_[body] = static_cast<std::uint32_t>(bodies_.size());
            bodies_.push_back(body);
        }
        return is_pushed ? numbers_[body] : Link::anchor;
    };
    for (const AwakeJoint& joint : joints) {
        links_.push_back(
            {number(joint.body_a, joint.pushes_a), number(joint.body_b, joint.pushes_b), joint.form, joint.bars});
    }

    auto found = patterns_.find(links_);
    if (found == patterns_.end()) {
        const auto bodies = static_cast<std::uint32_t>(bodies_.size());
        found = patterns_.emplace(links_, Pattern{Elimination::of(links_, bodies)}).first;
    }
    Pattern& pattern = found->second;
    pattern.in_use = true;
    if (!pattern.elimination || (pattern.elimination->width > most_neighbors_after_net &&
                                 std::any_of(joints.begin(), joints.end(), std::mem_fn(&AwakeJoint::was_in_net)))) {
        append(net_joints_, joints.begin(), joints.end());
        return;
    }
    mechanisms_.push_back({&pattern.elimination->plan, static_cast<std::uint32_t>(indices_.size())});
    for (const std::uint32_t body : pattern.elimination->body_order) {
        indices_.push_back(bodies_[body]);
    }
    for (const std::uint32_t link : pattern.elimination->link_order) {
        if (const AwakeJoint& joint = joints[link]; !joint.pushes_a || !joint.pushes_b) {
            indices_.push_back(joint.pushes_a ? joint.body_b : joint.body_a);
        }
    }
    for (const std::uint32_t link : pattern.elimination->link_order) {
        indices_.push_back(joints[link].joint);
    }
}

}  // namespace carom::detail
