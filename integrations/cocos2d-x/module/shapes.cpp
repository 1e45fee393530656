#include <carom/cocos/physics_body.hpp>

#include "outline.hpp"
#include "warn.hpp"

#include <algorithm>
#include <cmath>

namespace cocos2d {

using namespace carom::cocos;

const float PHYSICS_INFINITY = boundless;

namespace {

float times(float mass, float factor) { return mass == boundless ? boundless : std::min(mass * factor, boundless); }

}  // namespace

// A shape that was removed keeps its body for the sake of its last callbacks.
PhysicsBody* PhysicsShape::getBody() const {
    return body_ == nullptr && core_.body != nullptr ? static_cast<PhysicsBody*>(core_.body->owner) : body_;
}

Vec2 PhysicsShape::getPolygonCenter(const Vec2* points, int count) {
    return area_moments(outline_of(points, count)).centroid;
}

void PhysicsShape::recenterPoints(Vec2* points, int count, const Vec2& center) {
    const Outline moved = outline_of(points, count, center - getPolygonCenter(points, count));
    std::copy(moved.begin(), moved.end(), points);
}

bool PhysicsShape::prepare(Type type, const std::vector<Vec2>& points, float radius, const PhysicsMaterial& material) {
    type_ = type;
    const auto finite = [](const Vec2& point) { return std::isfinite(point.x) && std::isfinite(point.y); };
    if (points.size() < (is_edge() ? 2U : 1U)) {
        warn("a shape has too few points");
        return false;
    }
    if (!std::all_of(points.begin(), points.end(), finite) || !std::isfinite(radius)) {
        warn("a shape's points, size and radius must be finite");
        return false;
    }
    core_.owner = this;
    given_points_ = points;
    given_radius_ = std::max(radius, 0.0F);
    setMaterial(material);
    scale_to({1, 1});
    return true;
}

void PhysicsShape::scale_to(const Vec2& scale) {
    const bool round = type_ == Type::CIRCLE;
    if (round && scale.x != scale.y) {
        return;  // A circle cannot be stretched, and keeps the size that it had.
    }
    const Vec2 factor = round ? Vec2(std::abs(scale.x), std::abs(scale.x)) : scale;
    radius_ = round ? given_radius_ * factor.x : given_radius_;
    points_.clear();
    for (const Vec2& point : given_points_) {
        points_.emplace_back(point.x * factor.x, point.y * factor.y);
    }
    if (is_edge()) {
        mass_ = boundless;
        moment_ = boundless;
    } else {
        points_ = convex_hull(points_);
        area_ = area_moments(points_).area + radius_ * (perimeter(points_) + half_turn * radius_);
        mass_ = times(material_.density, area_);
        moment_ = calculateDefaultMoment();
    }
    cut_pieces();
}

void PhysicsShape::cut_pieces() {
    core_.pieces.clear();
    if (is_edge()) {
        const bool closed = type_ == Type::EDGEBOX || type_ == Type::EDGEPOLYGON;
        for (std::size_t i = 0; i < points_.size() - (closed ? 0 : 1); ++i) {
            core_.pieces.push_back({{from_cocos(points_[i]), from_cocos(points_[(i + 1) % points_.size()])}, radius_});
        }
    } else {
        core_.pieces.push_back({std::vector<Float2>(points_.size()), radius_});
        std::transform(points_.begin(), points_.end(), core_.pieces.front().points.begin(), from_cocos);
    }
    core_.apply_pieces();
}

float PhysicsShape::distance_to(const Vec2& point) const {
    const PhysicsBody* body = getBody();
    const Vec2 local = body != nullptr ? body->world2Local(point) : point;
    float nearest = boundless;
    for (const Piece& piece : core_.pieces) {
        Outline hull(piece.points.size());
        std::transform(piece.points.begin(), piece.points.end(), hull.begin(), to_cocos);
        nearest = std::min(nearest, signed_distance(hull, local) - piece.radius);
    }
    return nearest;
}

bool PhysicsShape::containsPoint(const Vec2& point) const { return distance_to(point) < 0; }

void PhysicsShape::setMass(float mass) {
    if (mass >= 0) {
        if (body_ != nullptr) {
            body_->addMass(-mass_);
            body_->addMass(mass);
        }
        mass_ = mass;
    }
}

void PhysicsShape::setMoment(float moment) {
    if (moment >= 0) {
        if (body_ != nullptr) {
            body_->addMoment(-moment_);
            body_->addMoment(moment);
        }
        moment_ = moment;
    }
}

void PhysicsShape::setMaterial(const PhysicsMaterial& material) {
    setDensity(material.density);
    setRestitution(material.restitution);
    setFriction(material.friction);
}

void PhysicsShape::setDensity(float density) {
    if (density >= 0) {
        material_.density = density;
        if (area_ > 0) {
            setMass(times(density, area_));
        }
    }
}

void PhysicsShape::setRestitution(float restitution) {
    material_.restitution = restitution;
    change(core_.restitution, restitution);
}

void PhysicsShape::setFriction(float friction) {
    material_.friction = friction;
    change(core_.friction, friction);
}

void PhysicsShape::setOneWay(const Vec2& side) {
    core_.one_way = from_cocos(side);
    core_.apply_settings();
}

PhysicsShapeCircle* PhysicsShapeCircle::create(float radius, const PhysicsMaterial& material, const Vec2& offset) {
    return finish(new PhysicsShapeCircle, Type::CIRCLE, {offset}, radius, material);
}

float PhysicsShapeCircle::calculateArea(float radius) { return half_turn * radius * radius; }

float PhysicsShapeCircle::calculateMoment(float mass, float radius, const Vec2& offset) {
    return times(mass, radius * radius / 2 + offset.dot(offset));
}

PhysicsShapePolygon* PhysicsShapePolygon::create(const Vec2* points, int count, const PhysicsMaterial& material,
                                                 const Vec2& offset, float radius) {
    return finish(new PhysicsShapePolygon, Type::POLYGON, outline_of(points, count, offset), radius, material);
}

float PhysicsShapePolygon::calculateArea(const Vec2* points, int count) {
    return area_moments(outline_of(points, count)).area;
}

// Rounding adds to a polygon's mass in Cocos2d-x, but does not spread it.
float PhysicsShapePolygon::calculateMoment(float mass, const Vec2* points, int count, const Vec2& offset,
                                           float /*radius*/) {
    return times(mass, area_moments(outline_of(points, count, offset)).gyration);
}

void PhysicsShapePolygon::getPoints(Vec2* out) const { std::copy(points().begin(), points().end(), out); }

PhysicsShapeBox* PhysicsShapeBox::create(const Size& size, const PhysicsMaterial& material, const Vec2& offset,
                                         float radius) {
    return finish(new PhysicsShapeBox, Type::BOX, box_outline(size, offset), radius, material);
}

Size PhysicsShapeBox::getSize() const {
    const Vec2 diagonal = points()[points().size() / 2] - points().front();
    return {diagonal.x, diagonal.y};
}

PhysicsShapeEdgeSegment* PhysicsShapeEdgeSegment::create(const Vec2& a, const Vec2& b, const PhysicsMaterial& material,
                                                         float border) {
    return finish(new PhysicsShapeEdgeSegment, Type::EDGESEGMENT, {a, b}, border, material);
}

PhysicsShapeEdgePolygon* PhysicsShapeEdgePolygon::create(const Vec2* points, int count, const PhysicsMaterial& material,
                                                         float border) {
    return finish(new PhysicsShapeEdgePolygon, Type::EDGEPOLYGON, outline_of(points, count), border, material);
}

void PhysicsShapeEdgePolygon::getPoints(Vec2* out) const { std::copy(points().begin(), points().end(), out); }

PhysicsShapeEdgeBox* PhysicsShapeEdgeBox::create(const Size& size, const PhysicsMaterial& material, float border,
                                                 const Vec2& offset) {
    return finish(new PhysicsShapeEdgeBox, Type::EDGEBOX, box_outline(size, offset), border, material);
}

PhysicsShapeEdgeChain* PhysicsShapeEdgeChain::create(const Vec2* points, int count, const PhysicsMaterial& material,
                                                     float border) {
    return finish(new PhysicsShapeEdgeChain, Type::EDGECHAIN, outline_of(points, count), border, material);
}

void PhysicsShapeEdgeChain::getPoints(Vec2* out) const { std::copy(points().begin(), points().end(), out); }

}  // namespace cocos2d
