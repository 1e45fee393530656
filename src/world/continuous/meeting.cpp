// What listeners hear of a hit, and what is left of it once they have had their say.
#include "geometry/distance.hpp"
#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"
#include "world/continuous/continuous.hpp"

namespace carom::detail {
namespace {

// A listener that digs on at every begin would otherwise keep the step from ending.
constexpr std::uint32_t most_searches = 256;

Contact swept_contact(const State& state, const SweptHit& hit) {
    const auto side = [&](ShapeId shape, std::uint32_t part) {
        ContactSide whole = side_of(state, shape);
        whole.segment = state.catalog->parts[part].segment;
        return whole;
    };
    Contact contact{.a = side(hit.target_shape, hit.target),
                    .b = side(hit.shape, hit.part),
                    .solid = hit.solid,
                    .normal = hit.normal,
                    .points = hit.points,
                    .point_count = hit.point_count};
    read_materials(state, hit.target, hit.part, contact);
    return contact;
}

}  // namespace

bool ContinuousPass::are_near(const SweptHit& hit, float time) const {
    const auto frame = [&](std::uint32_t part) { return legs_.sweep_of(state_.body_of(part), time).at(0); };
    return separation(state_.placed(hit.part).hull, frame(hit.part), state_.placed(hit.target).hull, frame(hit.target))
               .distance < rates_.tolerances.speculative;
}

bool ContinuousPass::still_holds(const SweptHit& hit) const {
    const auto holds = [&](ShapeId shape, std::uint32_t part) {
        return has_part(state_, shape, part) && state_.nodes[state_.body_of(part)].enabled;
    };
    return holds(hit.shape, hit.part) && holds(hit.target_shape, hit.target) &&
           state_.is_awake(state_.body_of(hit.part)) &&
           (!displaced_.contains(state_.body_of(hit.target)) || are_near(hit, hit.time));
}

// Tells the listeners of what the body has gone through on its last leg.
void ContinuousPass::report_passings(std::uint32_t body, SweepScope scope, float until) {
    broadphase_.commit_resting();
    aside_.hits.clear();
    awake_paths_.prepare_for(body);
    paths_.find_hits(body, scope, aside_);
    sort_hits(aside_.hits);
    for (const SweptHit& hit : aside_.hits) {
        if (Meeting meeting{hit, {}}; !hit.solid && hit.time <= until && meet(meeting) == Answer::abandon) {
            return;
        }
    }
}

// Goes on to the next hit that does not let the bodies pass, if there is one. The hits are found again once listeners
// have put something in the way, or opened the wall at which the list ends. None is asked twice about the same shapes.
ContinuousPass::Answer ContinuousPass::meet_next(Walk& walk, Meeting& meeting) {
    while (walk.next < path_.hits.size() && path_.hits[walk.next].time <= walk.until) {
        meeting = {path_.hits[walk.next++], {}};
        if (const Answer answer = meet(meeting); answer != Answer::pass) {
            return answer;
        }
        const float now = meeting.hit.time;
        const bool is_changed = !placed_.empty() && now > walk.last_search && walk.searches < most_searches;
        if (is_changed || (walk.is_cut_short && walk.next == path_.hits.size())) {
            walk.is_cut_short = false;
            walk.next = 0;
            walk.last_search = now;
            ++walk.searches;
            walk.scope.ends_at_wall = false;
            find_hits(walk.bodies, walk.scope);
            std::erase_if(path_.hits, [&](const SweptHit& hit) { return hit.time < now && !are_near(hit, now); });
        }
    }
    return Answer::pass;
}

ContinuousPass::Answer ContinuousPass::meet(Meeting& meeting) {
    placed_.clear();
    if (!still_holds(meeting.hit)) {
        return Answer::pass;
    }
    // The body's own surface velocity turns with it, and listeners have it read again where the body hits.
    const std::uint32_t body = state_.body_of(meeting.hit.part);
    Rotation& rotation = state_.motions.edit(body).frame.rotation;
    const Rotation at_end = rotation;
    if ((state_.catalog->parts[meeting.hit.part].traits & part_trait::conveyor) != 0) {
        rotation = rotation_by(legs_.rest_of(body, meeting.hit.time).start.angle.rest);
    }
    meeting.contact = swept_contact(state_, meeting.hit);
    rotation = at_end;
    const Answer answer = meeting.hit.reports ? ask_listeners(meeting) : Answer::stop;
    awake_paths_.reindex_parts(placed_);
    return answer == Answer::stop && !still_holds(meeting.hit) ? Answer::pass : answer;
}

// The listeners see the body where it meets the shape. One that moves or removes it ends its sweep.
ContinuousPass::Answer ContinuousPass::ask_listeners(Meeting& meeting) {
    first_hits_ = {};
    foresight_.forget();
    auto& [hit, contact] = meeting;
    const BodyId body = contact.b.body;
    const Travel travel = legs_.travel(body.index);
    const Motion end = state_.motions[body.index];
    place_at(state_.motions.edit(body.index), legs_.rest_of(body.index, hit.time).start);
    contact.approach_speed = dot(velocity_at(state_.motions[contact.a.body.index], hit.points[0]) -
                                     velocity_at(state_.motions[body.index], hit.points[0]),
                                 hit.normal);
    broadphase_.list_placed_parts(&placed_);
    const bool stops = events_.report_swept_contact(contact, hit.target, hit.part);
    broadphase_.list_placed_parts(nullptr);
    broadphase_.commit_resting();
    for (const std::uint32_t part : placed_) {
        displaced_.insert(state_.body_of(part));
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
    state_.motions.edit(body.index).center = end.center;
    state_.motions.edit(body.index).frame = end.frame;
    // A shape that a listener gave it got its box part of the way along.
    if (!placed_.empty()) {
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
