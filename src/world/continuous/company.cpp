#include "world/continuous/company.hpp"

namespace carom::detail {
namespace {

// A rider's travel differs from its carrier's by less than this share. Loose bodies must be nearly in step, or a whole
// swirling crowd would be one company.
constexpr float rider_slip = 0.25F;
constexpr float loose_slip = 0.005F;

}  // namespace

bool Company::ride_together(std::uint32_t a, std::uint32_t b) const {
    const Vec2 first = legs_.travel(a).shift.linear;
    const Vec2 second = legs_.travel(b).shift.linear;
    const float travel = std::min(length(first), length(second));
    const float thickness = std::min(state_.motions[a].traits.thickness, state_.motions[b].traits.thickness);
    const float slip = has_joints(state_, a) || has_joints(state_, b) ? rider_slip : loose_slip;
    return travel > sinking_share * thickness && length(first - second) < slip * travel &&
           legs_[a].earlier + legs_[b].earlier == 0;
}

void Company::gather(std::uint32_t first, const IndexSet& left_out) {
    const auto is_new = [&](std::uint32_t body) {
        return !seen_.contains(body) && state_.is_dynamic(body) && state_.is_awake(body) && !left_out.contains(body);
    };
    const auto add = [&](std::uint32_t body) {
        seen_.insert(body);
        members_.push_back(body);
    };
    const auto add_anchor = [&](std::uint32_t body) { anchor_ = anchor_.value_or(body) == body ? body : 0; };
    const auto note_travel = [&](std::uint32_t mount, std::uint32_t member) {
        if (legs_.is_under_way(mount)) {
            const Vec2 travel = legs_.sweep_of(mount, 0).travel_of(state_.motions[member].center.position, 0);
            mounts_travel_ = std::max(mounts_travel_, length(travel));
        }
    };
    anchor_.reset();
    mounts_travel_ = 0;
    is_rigid_ = false;
    members_.clear();
    add(first);
    for (std::size_t i = 0; i < members_.size() && state_.is_dynamic(first); ++i) {
        const std::uint32_t body = members_[i];
        if (state_.locks(body) != Vec2{}) {
            add_anchor(0);
        }
        legs_.for_each_whole_joint(body, [&](std::uint32_t joint, std::uint32_t other) {
            const bool is_pulley = state_.catalog->joint_ends[joint].form == JointForm::pulley;
            if ((is_pulley || !state_.is_dynamic(other)) && holds_in_place(state_.catalog->joints[joint])) {
                const std::uint32_t mount = is_pulley ? 0 : other;
                add_anchor(mount);
                note_travel(mount, body);
            }
            if (is_new(other)) {
                add(other);
            }
        });
        for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t other) {
            if (state_.pairs.linked.contains(pair) && is_new(other) && ride_together(body, other)) {
                add(other);
            }
        });
    }
    for (const std::uint32_t body : members_) {
        seen_.erase(body);
    }
    std::sort(members_.begin(), members_.end());
    mark();
}

void Company::gather_alone(std::uint32_t body) {
    anchor_.reset();
    is_rigid_ = true;
    members_.assign(1, body);
    mark();
}

void Company::mark() {
    marks_.clear();
    for (const std::uint32_t body : members_) {
        marks_.push_back({state_.body_id(body), legs_.travel(body).start.position});
    }
}

void Company::drop_departed() {
    members_.clear();
    for (const auto& [body, start] : marks_) {
        if (exists(state_, body) && state_.is_awake(body.index) && legs_.travel(body.index).start.position == start) {
            members_.push_back(body.index);
        }
    }
}

bool Company::contains(std::uint32_t body) const { return std::binary_search(members_.begin(), members_.end(), body); }

float Company::mass() const {
    float sum = 0;
    for (const std::uint32_t body : members_) {
        sum += state_.catalog->bodies[body].properties.mass;
    }
    return sum;
}

// Bodies that are held back have not fallen as far as they were going to. They give up the energy of that fall, by
// slowing in the direction of the travel that they lost.
template <class Change>
void Company::redirect(float time, const StepRates& rates, Change change) {
    float unearned = 0;
    float momentum = 0;
    float inertia = 0;
    losses_.clear();
    for (const std::uint32_t body : members_) {
        const Twist planned = legs_.rest_of(body, time).shift;
        Twist shift = change(planned);
        shift.linear = free_part(shift.linear, state_.locks(body));
        const Twist loss{planned.linear - shift.linear, planned.angular - shift.angular};
        const MassProperties& mass = state_.catalog->bodies[body].properties;
        const Motion& motion = state_.motions[body];
        unearned += mass.mass * motion.push.gravity_scale * dot(rates.gravity, loss.linear);
        momentum +=
            mass.mass * dot(motion.speed.linear, loss.linear) + mass.inertia * motion.speed.angular * loss.angular;
        inertia += mass.mass * dot(loss.linear, loss.linear) + mass.inertia * loss.angular * loss.angular;
        losses_.push_back(loss);
        legs_.turn_off(body, time, shift);
    }
    if (unearned > 0 && momentum > 0) {
        // Beyond a standstill in that direction, the energy would rise again.
        const float slowing = std::min(unearned / momentum, momentum / inertia);
        for (std::size_t i = 0; i < members_.size(); ++i) {
            Motion::Speed& speed = state_.motions.edit(members_[i]).speed;
            speed.linear -= slowing * free_part(losses_[i].linear, state_.locks(members_[i]));
            speed.angular -= slowing * losses_[i].angular;
        }
    }
    mark();
}

void Company::slide(const SweptHit& hit, const StepRates& rates) {
    Vec2 moment{};
    for (const std::uint32_t body : members_) {
        moment += state_.catalog->bodies[body].properties.mass * legs_.way_left(body, hit.time);
    }
    const Vec2 common = moment / mass();
    const Vec2 surface = legs_.sweep_of(state_.body_of(hit.target), hit.time).travel_of(hit.points[0], 0);
    const float common_sinking = std::max(dot(surface - common, hit.normal), 0.0F);
    if (hit.sinking > common_sinking + state_.catalog->parts[hit.part].thickness) {
        // A limb is lashing out. It must not lever the whole company away, which therefore goes on as one piece.
        carry(hit, common + common_sinking * hit.normal, rates);
        return;
    }
    redirect(hit.time, rates, [&](const Twist& planned) {
        return Twist{planned.linear + hit.sinking * hit.normal, planned.angular};
    });
}

void Company::nudge(const SweptHit& hit) {
    const std::uint32_t body = state_.body_of(hit.part);
    const Twist planned = legs_.rest_of(body, hit.time).shift;
    const Vec2 aside = free_part(hit.sinking * hit.normal, state_.locks(body));
    legs_.turn_off(body, hit.time, {planned.linear + aside, planned.angular});
    mark();
}

// On its arc, the limb that hit may have got there a little sooner than on its chord.
float Company::time_on_arc(const SweptHit& hit) {
    const std::uint32_t body = state_.body_of(hit.part);
    if (!contains(body) || hit.sinking <= 0) {
        return hit.time;
    }
    const auto member = std::lower_bound(members_.begin(), members_.end(), body) - members_.begin();
    const float depth = -dot(limbs_.offsets(members_, hit.time)[static_cast<std::size_t>(member)], hit.normal);
    return std::max(hit.time - (1 - hit.time) * std::max(depth, 0.0F) / hit.sinking, legs_[body].since);
}

void Company::carry(const SweptHit& hit, Vec2 shift, const StepRates& rates) {
    const float time = is_rigid_ ? hit.time : time_on_arc(hit);
    const auto offsets = std::exchange(is_rigid_, true) ? std::span<const Vec2>() : limbs_.offsets(members_, time);
    redirect(time, rates, [&](const Twist& /*planned*/) { return Twist{shift}; });
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        // A joint is better left open for a step than closed through a wall.
        legs_.displace(members_[i], paths_.room_for(members_[i], offsets[i]) * offsets[i]);
    }
    mark();
}

}  // namespace carom::detail
