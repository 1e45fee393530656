#include "touches.hpp"

#include <algorithm>
#include <tuple>

namespace carom::cocos {
namespace {

bool pushes(const Touch& touch) {
    return !touch.a->sensor && !touch.b->sensor && (touch.a->body->dynamic || touch.b->body->dynamic);
}

}  // namespace

Touches::Touches(World& world, Observer& observer) : world_(world), observer_(observer) {
    world.listen(scope::AllContacts{}, {.begin = [this](const Contact& contact) { return begin(contact); },
                                        .pre_solve = [this](Contact& contact) { return pre_solve(contact); },
                                        .post_solve = [this](const Contact& contact) { post_solve(contact); },
                                        .separate = [this](const Contact& contact) { separate(contact); }});
}

bool Touches::begin(const Contact& contact) {
    Record* record = find(contact.a.shape, contact.b.shape);
    if (record == nullptr) {
        record = &add(contact.a.shape, contact.b.shape);
        record->awaits_bounce = contact.solid;
        describe(*record, contact);
        announce(*record);
    }
    record->in_engine = true;
    return !record->ignored;
}

bool Touches::pre_solve(Contact& contact) {
    Record* record = find(contact.a.shape, contact.b.shape);
    if (record == nullptr || record->ignored) {
        return record == nullptr;
    }
    record->met_in = step_;
    describe(*record, contact);
    const bool solve = observer_.pre_solve(*record) && !record->ignored;
    record->awaits_bounce = record->awaits_bounce && solve;
    contact.friction = record->friction;
    contact.restitution = record->restitution;
    // Cocos2d-x drags A towards this velocity, and carom drags B.
    const Vec2 drag = vec(record->surface_velocity);
    contact.surface_velocity = record->piece_a == contact.a.shape ? -drag : drag;
    if (drag != Vec2{} || record->restitution > 1) {
        record->a->body->driven_ = record->b->body->driven_ = true;
    }
    return solve;
}

void Touches::post_solve(const Contact& contact) {
    if (Record* record = find(contact.a.shape, contact.b.shape)) {
        record->awaits_bounce = record->awaits_bounce && contact.normal_impulse == 0;
        observer_.post_solve(*record);
    }
}

// carom also lets go of a pair whose masks or types change. Cocos2d-x ends it only when the pieces part.
void Touches::separate(const Contact& contact) {
    if (Record* record = find(contact.a.shape, contact.b.shape)) {
        record->in_engine = false;
        record->awaits_bounce = false;
        if (!look_at(*record)) {
            close(*record);
        }
    }
}

Touches::Record* Touches::find(ShapeId a, ShapeId b) {
    const auto found = records_.find(std::minmax(a, b));
    return found == records_.end() ? nullptr : &found->second;
}

// Games depend on which shape is A. Circles come before edges and edges before polygons, and then the faster.
Touches::Record& Touches::add(ShapeId a, ShapeId b) {
    const auto rank = [](const Shape* shape) {
        const Vec2 velocity = vec(shape->body->velocity());
        return std::tuple(std::min<std::size_t>(shape->pieces.front().points.size(), 3), -dot(velocity, velocity),
                          -length(vec(shape->body->shift_)));
    };
    Record& record = records_[std::minmax(a, b)];
    record.piece_a = a;
    record.piece_b = b;
    record.a = shape_with(world_, a);
    record.b = shape_with(world_, b);
    if (rank(record.b) < rank(record.a)) {
        std::swap(record.piece_a, record.piece_b);
        std::swap(record.a, record.b);
    }
    record.a->touches.push_back(&record);
    record.b->touches.push_back(&record);
    return record;
}

void Touches::announce(Record& record) {
    const bool collide = masks_collide(*record.a, *record.b);
    record.ignored = !observer_.begin(record) || !collide;
}

void Touches::close(Record& record) {
    observer_.separate(record);
    std::erase(record.a->touches, &record);
    std::erase(record.b->touches, &record);
    records_.erase(Key(std::minmax(record.piece_a, record.piece_b)));
}

void Touches::describe(Record& record, const Contact& contact) const {
    record.points = {plain(contact.points[0]), plain(contact.points[1])};
    record.point_count = contact.point_count;
    record.normal = plain(record.piece_a == contact.a.shape ? contact.normal : -contact.normal);
    record.friction = contact.friction;
    record.restitution = contact.restitution;
    record.surface_velocity = {};
}

bool Touches::look_at(Record& record) const {
    const ClosestPoints nearest = world_.closest_points(record.piece_a, record.piece_b).value();
    describe(record, {.a = {.shape = record.piece_a},
                      .normal = nearest.normal,
                      .points = {nearest.point_a},
                      .point_count = 1,
                      .friction = record.a->friction * record.b->friction,
                      .restitution = record.a->restitution * record.b->restitution});
    return nearest.distance <= 0;
}

void Touches::follow_up(const std::vector<Body*>& bodies) {
    for (Body* body : bodies) {
        if (body->disturbed_ && !body->dynamic && !body->moving_) {
            for (const Shape* shape : body->shapes_) {
                find_static_pairs(*shape);
            }
        }
        body->disturbed_ = false;
    }
    for (auto next = records_.begin(); next != records_.end();) {
        review(next++->second);
    }
    ++step_;
}

void Touches::review(Record& record) {
    const bool wants_pre_solve = !record.ignored && record.met_in != step_ && !pushes(record);
    if (record.in_engine && !wants_pre_solve) {
        return;
    }
    if (!look_at(record) && !record.in_engine) {
        close(record);
    } else if (wants_pre_solve) {
        observer_.pre_solve(record);
    }
}

void Touches::find_static_pairs(const Shape& shape) {
    if (shape.contact_test == 0) {
        return;
    }
    const BodyId body = body_id(shape.body->id_);
    const QueryFilter filter{.mask = shape.contact_test, .sensors = true, .ignore = body};
    for (std::size_t i = 0; i < shape.ids.size(); ++i) {
        const ShapeId piece = shape_id(shape.ids[i]);
        if (!piece) {
            continue;
        }
        Transform place = world_.transform(body);
        place.position = to_world(place, def_of(shape, shape.pieces[i]).offset);
        for (const ShapeId other : world_.overlap_shape(geometry_of(shape.pieces[i]), place, filter)) {
            if (world_.type(world_.body(other)) == BodyType::fixed && find(piece, other) == nullptr &&
                may_report(shape, *shape_with(world_, other))) {
                Record& record = add(piece, other);
                look_at(record);
                announce(record);
            }
        }
    }
}

bool Touches::may_report(const Shape& a, const Shape& b) const {
    if ((a.category & b.contact_test) == 0 || (b.category & a.contact_test) == 0 ||
        (a.group < 0 && a.group == b.group)) {
        return false;
    }
    const BodyId other = body_id(b.body->id_);
    const std::vector<JointId> joints = world_.joints(body_id(a.body->id_));
    return std::none_of(joints.begin(), joints.end(), [&](JointId joint) {
        const auto [first, second] = world_.bodies(joint);
        return (first == other || second == other) && !world_.def(joint).collide;
    });
}

void Touches::end_all(Shape& shape) {
    while (!shape.touches.empty()) {
        auto& record = static_cast<Record&>(*shape.touches.back());
        if (record.awaits_bounce && !record.ignored && pushes(record)) {
            bounce(record);
        }
        close(record);
    }
}

// carom stops a fast body at a shape in one step and bounces it in the next. A ball must still bounce off a brick that
// the game removes between the two.
void Touches::bounce(const Record& record) {
    const Vec2 normal = vec(record.normal);
    const Vec2 point = lerp(vec(record.points[0]), vec(record.points[record.point_count > 1 ? 1 : 0]), 0.5F);
    const auto arm_of = [&](const Body& body) { return point - vec(body.pose().position); };
    const auto speed_of = [&](const Body& body) {
        return dot(vec(body.velocity()), normal) + body.angular_velocity() * cross(arm_of(body), normal);
    };
    const auto yield_of = [&](const Body& body) {
        const float lever = cross(arm_of(body), normal);
        return body.dynamic ? 1 / body.engine_mass() + lever * lever / body.engine_moment() : 0;
    };
    Body& a = *record.a->body;
    Body& b = *record.b->body;
    const float impulse = (1 + record.restitution) * (speed_of(a) - speed_of(b)) / (yield_of(a) + yield_of(b));
    if (impulse > 0 && impulse < boundless) {
        a.apply_impulse(plain(-impulse * normal), plain(arm_of(a)));
        b.apply_impulse(plain(impulse * normal), plain(arm_of(b)));
    }
}

}  // namespace carom::cocos
