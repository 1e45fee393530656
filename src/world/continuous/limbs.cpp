#include "world/continuous/limbs.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

template <class... Kinds>
bool is_one_of(const Joint& joint) {
    return (std::holds_alternative<Kinds>(joint) || ...);
}

}  // namespace

bool holds_in_place(const JointInfo& info) {
    return info.def.max_force == unlimited &&
           is_one_of<FixedJoint, PinJoint, DistanceJoint, LimitJoint, GrooveJoint, SliderJoint, WheelJoint>(info.joint);
}

std::optional<std::size_t> Limbs::find(std::uint32_t body) const {
    const auto found = std::lower_bound(members_.begin(), members_.end(), body);
    return found != members_.end() && *found == body ? std::optional<std::size_t>(found - members_.begin())
                                                     : std::nullopt;
}

// How far B's anchor is from where it belongs: between its places, as A sees them, at the two ends of the step.
Vec2 Limbs::opening(std::uint32_t joint, float time) const {
    const JointEnds& ends = state_.catalog->joint_ends[joint];
    const AnchorsOf<Floats>& anchors = state_.catalog->laws[joint].anchors;
    const auto gap = [&](const Transform& a, const Transform& b) {
        return to_local(a, to_world(b, anchors.b)) - anchors.a;
    };
    const Vec2 first = gap(legs_.first_frame(ends.body_a), legs_.first_frame(ends.body_b));
    const Vec2 last = gap(state_.motions[ends.body_a].frame, state_.motions[ends.body_b].frame);
    const Transform a = legs_.sweep_of(ends.body_a, time).at(0);
    const Vec2 now = gap(a, legs_.sweep_of(ends.body_b, time).at(0));
    if (ends.form != JointForm::distance) {
        return rotate(a.rotation, now - lerp(first, last, time));
    }
    const float wanted = length(first) + time * (length(last) - length(first));
    return length(now) > 0 ? rotate(a.rotation, (1 - wanted / length(now)) * now) : Vec2{};
}

// Offers the body's own joints, or else those that hold it to something that it cannot move. They go in order of index,
// since a snapshot file does not keep the order of a body's list.
void Limbs::offer_joints(std::uint32_t body, bool only_mounts) {
    const std::array<std::ptrdiff_t, 2> earlier{std::ssize(links_[0]), std::ssize(links_[1])};
    legs_.for_each_whole_joint(body, [&](std::uint32_t joint, std::uint32_t other) {
        const bool holds = holds_in_place(state_.catalog->joints[joint]);
        if (state_.catalog->joint_ends[joint].form != JointForm::angle &&
            (!only_mounts || (holds && !state_.is_dynamic(other)))) {
            links_[holds ? 0 : 1].push_back(only_mounts ? Link{joint, other, body} : Link{joint, body, other});
        }
    });
    for (std::size_t queue = 0; queue < links_.size(); ++queue) {
        std::sort(links_[queue].begin() + earlier[queue], links_[queue].end(),
                  [](const Link& a, const Link& b) { return a.joint < b.joint; });
    }
}

void Limbs::place(std::uint32_t body, Vec2 offset) {
    if (const auto member = find(body); member && std::exchange(placed_[*member], 1) == 0) {
        offsets_[*member] = offset;
        offer_joints(body, false);
    }
}

void Limbs::follow_links(float time) {
    for (std::size_t queue = 0; queue < links_.size();) {
        if (taken_[queue] == links_[queue].size()) {
            ++queue;
            continue;
        }
        const Link link = links_[queue][taken_[queue]++];
        queue = 0;
        if (const auto to = find(link.to); to && placed_[*to] == 0) {
            const auto from = find(link.from);
            const float sign = state_.catalog->joint_ends[link.joint].body_b == link.to ? -1.0F : 1.0F;
            place(link.to, (from ? offsets_[*from] : Vec2{}) + sign * opening(link.joint, time));
        }
    }
}

void Limbs::keep_center() {
    float mass = 0;
    Vec2 moment{};
    for (std::size_t i = 0; i < members_.size(); ++i) {
        const float own = state_.catalog->bodies[members_[i]].properties.mass;
        mass += own;
        moment += own * offsets_[i];
    }
    for (Vec2& offset : offsets_) {
        offset -= moment / mass;
    }
}

std::span<const Vec2> Limbs::offsets(Indices members, float time) {
    members_ = members;
    offsets_.assign(members.size(), {});
    placed_.assign(members.size(), 0);
    taken_ = {};
    for (Vector<Link>& queue : links_) {
        queue.clear();
    }
    for (const std::uint32_t body : members) {
        offer_joints(body, true);
    }
    const bool anchored = !links_[0].empty();
    for (const std::uint32_t body : members) {
        follow_links(time);
        place(body, {});
    }
    if (!anchored) {
        keep_center();
    }
    return offsets_;
}

}  // namespace carom::detail
