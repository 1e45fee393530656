#include "overlaps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

namespace carom::cocos {
namespace {

using Twist = Overlaps::Twist;

// In points and seconds.
constexpr float allowed_overlap = 0.1F;  // As in Cocos2d-x.
constexpr float touching_gap = 0.5F;
constexpr float negligible_speed = 1e-3F;
constexpr float watching_time = 0.25F;  // After the last push that left any speed.

// Of a velocity, over a step's sums.
constexpr float rounding = 4 * std::numeric_limits<float>::epsilon();

Twist operator+(Twist a, Twist b) { return {a.linear + b.linear, a.angular + b.angular}; }
Twist operator-(Twist a, Twist b) { return {a.linear - b.linear, a.angular - b.angular}; }
Twist operator*(float k, Twist a) { return {k * a.linear, k * a.angular}; }

// Of a twist with itself, this is twice the kinetic energy.
double product(const Body& body, Twist a, Twist b) {
    const auto times = [](double x, double y) { return x * y; };
    return body.engine_mass() * (times(a.linear.x, b.linear.x) + times(a.linear.y, b.linear.y)) +
           body.engine_moment() * times(a.angular, b.angular);
}

float radius_of(const Shape& shape) {
    float radius = 0;
    for (const Piece& piece : shape.pieces) {
        for (const Float2 point : piece.points) {
            radius = std::max(radius, length(vec(point)) + piece.radius);
        }
    }
    return radius;
}

Bounds widened(const Bounds& box, float by) { return {box.min - Vec2{by, by}, box.max + Vec2{by, by}}; }

bool meet(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

}  // namespace

Twist Overlaps::twist_of(const Body& body) const {
    return {world_.velocity(body_id(body.id_)), world_.angular_velocity(body_id(body.id_))};
}

void Overlaps::before_step(const std::vector<Body*>& bodies) {
    courses_.clear();
    if (std::none_of(bodies.begin(), bodies.end(),
                     [](const Body* body) { return body->disturbed_ || body->wedged_for_ > 0; })) {
        return;
    }
    for (Body* body : bodies) {
        body->driven_ = false;
        courses_.push_back({.start = twist_of(*body)});
    }
}

void Overlaps::after_step(const std::vector<Body*>& bodies, float dt) {
    if (courses_.empty()) {
        return;
    }
    for (const Body* body : bodies) {
        if (body->disturbed_) {
            find_wedged(*body);
        }
    }
    if (std::none_of(bodies.begin(), bodies.end(), [](const Body* body) { return body->wedged_for_ > 0; })) {
        return;
    }
    longest_travel_ = 0;
    for (const Body* body : bodies) {
        finish_course(*body, dt);
    }
    for (Body* body : bodies) {
        const Course& course = courses_[body->place_];
        if (body->wedged_for_ > 0 && course.touched && course.seed == nullptr) {
            if (const Cluster cluster = gather(*body); !cluster.exempt) {
                take_back_work(cluster);
            }
        }
    }
    for (Body* body : bodies) {
        body->wedged_for_ = std::max(body->wedged_for_ - std::min(dt, watching_time / 2), 0.0F);
    }
}

void Overlaps::find_wedged(const Body& body) {
    for (const Contact& contact : world_.contacts(body_id(body.id_))) {
        if (contact.solid && contact.gap < -allowed_overlap) {
            for (const ContactSide& side : {contact.a, contact.b}) {
                object_at<Shape>(side.shape_user_data).body->wedged_for_ = watching_time;
            }
        }
    }
}

void Overlaps::finish_course(const Body& body, float dt) {
    Course& course = courses_[body.place_];
    course.end = twist_of(body);
    float radius = 0;
    for (const Shape* shape : body.shapes_) {
        radius = std::max(radius, radius_of(*shape));
    }
    const auto speed = [&](Twist twist) { return length(twist.linear) + radius * std::abs(twist.angular); };
    if (body.dynamic) {
        course.gain = dt * Twist{vec(body.acceleration_), body.angular_acceleration_};
        course.touched = speed(course.end - course.start - course.gain) > rounding * speed(course.end);
    }
    course.travel = dt * std::max(speed(course.start), speed(course.end));
    // A body that has been falling for minutes must not widen every search.
    if (course.touched || !body.dynamic) {
        longest_travel_ = std::max(longest_travel_, course.travel);
    }
}

Overlaps::Cluster Overlaps::gather(Body& seed) {
    Cluster cluster{.members = {&seed}};
    courses_[seed.place_].seed = &seed;
    // Downhill first, so that a pile is known by its ground before much of it has been gathered.
    const auto depth = [&](const Body* body) {
        return dot(world_.position(body_id(body->id_)), vec(seed.acceleration_));
    };
    std::priority_queue<std::pair<float, std::size_t>> frontier;
    frontier.emplace(0, 0);
    while (!frontier.empty() && !cluster.exempt) {
        const Body& body = *cluster.members[frontier.top().second];
        frontier.pop();
        const std::size_t known = cluster.members.size();
        cluster.exempt = body.driven_ || !world_.joints(body_id(body.id_)).empty();
        for (const Shape* shape : body.shapes_) {
            for (const Handle handle : shape->ids) {
                if (const ShapeId piece = shape_id(handle); piece && !shape->sensor) {
                    gather_around(*shape, piece, cluster);
                }
            }
        }
        for (std::size_t i = known; i < cluster.members.size(); ++i) {
            frontier.emplace(depth(cluster.members[i]), i);
        }
    }
    return cluster;
}

// By distance, because the world's contacts leave out a pair that has bounced apart within the step.
void Overlaps::gather_around(const Shape& shape, ShapeId piece, Cluster& cluster) {
    const Bounds reach = widened(world_.bounds(piece), courses_[shape.body->place_].travel + touching_gap);
    for (const ShapeId near :
         world_.overlap_box(widened(reach, longest_travel_), {.ignore = body_id(shape.body->id_)})) {
        const Shape& other = *shape_with(world_, near);
        Course& course = courses_[other.body->place_];
        if (!masks_collide(shape, other) || !meet(widened(reach, course.travel), world_.bounds(near))) {
            continue;
        }
        cluster.exempt = cluster.exempt || shape.restitution * other.restitution > 1;
        if (!other.body->dynamic) {
            // What has weight and is held up is a pile, which friction stops.
            cluster.exempt = cluster.exempt || course.travel > 0 || vec(shape.body->acceleration_) != Vec2{};
        } else if (course.seed == nullptr) {
            course.seed = cluster.members.front();
            cluster.members.push_back(other.body);
        } else if (course.seed != cluster.members.front()) {
            // The rest of a cluster that was given up.
            cluster.exempt = true;
        }
    }
}

// Every body keeps the same share of what the contacts changed, so a free cluster keeps its momentum. The work is the
// contacts' impulse times the step's mean velocity, a quadratic in that share.
void Overlaps::take_back_work(const Cluster& cluster) {
    const auto base_of = [&](const Course& course) { return course.start + course.gain; };
    double square = 0;
    double linear = 0;
    double noise = 0;
    for (const Body* body : cluster.members) {
        const Course& course = courses_[body->place_];
        const Twist change = course.end - base_of(course);
        square += product(*body, change, change);
        linear += product(*body, change, course.start + base_of(course));
        noise += rounding * product(*body, course.end, course.end);
    }
    if (square == 0 || square + linear <= noise) {
        return;
    }
    const auto share = static_cast<float>(std::clamp(-linear / square, 0.0, 1.0));
    for (Body* body : cluster.members) {
        const Course& course = courses_[body->place_];
        const Twist kept = base_of(course) + share * (course.end - base_of(course));
        world_.set_velocity(body_id(body->id_), kept.linear);
        world_.set_angular_velocity(body_id(body->id_), kept.angular);
        if (length(kept.linear - course.end.linear) > negligible_speed) {
            body->wedged_for_ = watching_time;
        }
    }
}

}  // namespace carom::cocos
