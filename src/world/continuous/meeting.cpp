// What listeners hear of a hit, and what is left of it once they have had their say.
#include "geometry/distance.hpp"
#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"
#include "world/continuous/continuous.hpp"

namespace carom::detail {
namespace {

Contact swept_contact(const State& state, const SweptHit& hit) {
    const Catalog& catalog = *state.catalog;
    const Part& a = catalog.parts[hit.target];
    const Part& b = catalog.parts[hit.part];
    const auto side = [&](ShapeId shape, const Part& part) {
        ContactSide whole = side_of(state, shape);
        whole.segment = part.segment;
        return whole;
    };
    return {.a = side(hit.target_shape, a),
            .b = side(hit.shape, b),
            .solid = hit.solid,
            .normal = hit.normal,
            .points = hit.points,
            .point_count = hit.point_count,
            .friction = mix(state.def.friction_mix, a.friction, b.friction),
            .restitution = mix(state.def.restitution_mix, a.restitution, b.restitution),
            .surface_velocity = surface_speed(state, hit.target, hit.part, hit.normal) * perpendicular(hit.normal)};
}

}  // namespace

bool ContinuousPass::still_holds(const SweptHit& hit) const {
    const auto holds = [&](ShapeId shape, std::uint32_t part) {
        return exists(state_, shape) && state_.catalog->part_pool.in_use(part) &&
               state_.catalog->parts[part].shape == shape.index && state_.nodes[state_.body_of(part)].enabled;
    };
    const auto are_near = [&] {
        const auto frame = [&](std::uint32_t part) { return legs_.sweep_of(state_.body_of(part), hit.time).at(0); };
        return separation(state_.placed(hit.part).hull, frame(hit.part), state_.placed(hit.target).hull,
                          frame(hit.target))
                   .distance < rates_.tolerances.speculative;
    };
    return holds(hit.shape, hit.part) && holds(hit.target_shape, hit.target) &&
           state_.is_awake(state_.body_of(hit.part)) &&
           (!displaced_.contains(state_.body_of(hit.target)) || are_near());
}

// Tells the listeners of what the body has gone through on its last leg.
void ContinuousPass::report_passings(std::uint32_t body, float until) {
    broadphase_.commit_resting();
    aside_.hits.clear();
    awake_paths_.prepare_for(body);
    paths_.find_hits(body, {.stoppers = Stoppers::all, .sees_awake = true, .sees_resting = !is_slow_bullet(body)},
                     aside_);
    sort_hits(aside_.hits);
    for (const SweptHit& hit : aside_.hits) {
        if (Meeting meeting{hit, {}}; !hit.solid && hit.time <= until && meet(meeting) == Answer::abandon) {
            return;
        }
    }
}

ContinuousPass::Answer ContinuousPass::meet(Meeting& meeting) {
    if (!still_holds(meeting.hit)) {
        return Answer::pass;
    }
    meeting.contact = swept_contact(state_, meeting.hit);
    const Answer answer = meeting.hit.reports ? ask_listeners(meeting) : Answer::stop;
    return answer == Answer::stop && !still_holds(meeting.hit) ? Answer::pass : answer;
}

// The listeners see the body where it meets the shape. One that moves or removes it ends its sweep.
ContinuousPass::Answer ContinuousPass::ask_listeners(Meeting& meeting) {
    first_hits_ = {};
    auto& [hit, contact] = meeting;
    const BodyId body = contact.b.body;
    const Travel travel = legs_.travel(body.index);
    const Motion end = state_.motions[body.index];
    place_at(state_.motions[body.index], legs_.rest_of(body.index, hit.time).start);
    contact.approach_speed = dot(velocity_at(state_.motions[contact.a.body.index], hit.points[0]) -
                                     velocity_at(state_.motions[body.index], hit.points[0]),
                                 hit.normal);
    const std::uint64_t box_changes = state_.space.box_changes.count();
    const Bounds target_box = std::as_const(state_).space.boxes[hit.target].tight;
    const bool stops = events_.report_swept_contact(contact);
    if (std::as_const(state_).space.boxes[hit.target].tight != target_box) {
        displaced_.insert(contact.a.body.index);
    }
    if (!exists(state_, body)) {
        return Answer::abandon;
    }
    const Travel now = legs_.travel(body.index);
    if (!state_.is_awake(body.index) || now.shift.linear != travel.shift.linear ||
        now.start.position != travel.start.position) {
        settle(body.index, {});
        return Answer::abandon;
    }
    state_.motions[body.index].center = end.center;
    state_.motions[body.index].frame = end.frame;
    // A shape that a listener gave it got its box part of the way along.
    if (state_.space.box_changes.count() != box_changes) {
        broadphase_.place(body.index);
    }
    return stops ? Answer::stop : Answer::pass;
}

void ContinuousPass::report_impulse(const Meeting& meeting) {
    if (meeting.hit.reports) {
        events_.add_swept_impulse(meeting.contact);
    }
}

}  // namespace carom::detail
