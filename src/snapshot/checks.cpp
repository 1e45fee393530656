#include "snapshot/checks.hpp"

#include "solver/budget.hpp"
#include "world/model/joint_laws.hpp"

#include <algorithm>

namespace carom::detail::snapshot_file {
namespace {

// A centre of mass, a vertex or a box can lie some way beyond the farthest origin.
constexpr float farthest = 16 * max_coordinate;

bool is_near(Vec2 point) { return std::abs(point.x) <= farthest && std::abs(point.y) <= farthest; }
bool is_unit(Vec2 v) { return std::abs(dot(v, v) - 1) < 0.01F; }

bool is_box(const Bounds& box) {
    return is_near(box.min) && is_near(box.max) && box.min.x <= box.max.x && box.min.y <= box.max.y;
}

bool are_sums(const MassSums& sums) {
    return sums.mass > 0 && sums.second_moment > 0 &&
           std::max(std::abs(sums.moment_x), std::abs(sums.moment_y)) <= sums.mass * max_coordinate;
}

bool are_generations(const Vector<std::uint32_t>& generations) {
    return generations.size() <= most_objects && std::count(generations.begin(), generations.end(), 0U) == 0;
}

bool has_distinct_names(Vector<String> names) {
    std::erase(names, String());
    std::sort(names.begin(), names.end());
    return std::adjacent_find(names.begin(), names.end()) == names.end();
}

}  // namespace

Checks check_record(const SavedWorld& world) {
    Checks checks = check_def(world.def);
    checks.require(world.layer_names.size() <= 64, "there are more than 64 layers")
        .require(has_distinct_names(world.layer_names), "two layers have the same name")
        .require(world.lowest_group <= 0 && world.highest_group >= 0, "the range of groups leaves out 0")
        .within("the last step's length", world.last_dt, 0, 10)
        .require(world.next_serial > 0 && world.next_serial >> 63U == 0 && world.first_new_serial <= world.next_serial,
                 "the serial numbers are out of range")
        .require(are_generations(world.body_generations) && are_generations(world.shape_generations) &&
                     are_generations(world.joint_generations),
                 "a generation is 0, or there are too many");
    for (std::size_t bit = 0; bit < world.layer_names.size() && checks.passed(); ++bit) {
        checks.require(world.layer_names[bit].empty() || (world.taken_categories >> bit & 1U) != 0,
                       "a layer's category is not marked as taken");
    }
    return checks;
}

Checks check_record(const SavedBody& body) {
    const Motion& motion = body.motion;
    Checks checks = check_def(BodyDef{.type = body.node.type,
                                      .linear_damping = motion.traits.linear_damping,
                                      .angular_damping = motion.traits.angular_damping,
                                      .gravity_scale = motion.push.gravity_scale,
                                      .mass = body.info.mass,
                                      .inertia = body.info.inertia,
                                      .center_of_mass = body.info.center_of_mass,
                                      .sleep_speed = body.sleep_speed});
    const bool fixed = body.node.type == BodyType::fixed;
    checks.require(is_near(motion.frame.position) && is_near(motion.center.position), "its position is out of range")
        .require(is_unit({motion.frame.rotation.cos, motion.frame.rotation.sin}), "its rotation is not a rotation")
        .within("the angle's remainder", motion.center.angle.rest, -two_pi, two_pi)
        .require(!fixed || (motion.speed.linear == Vec2{} && motion.speed.angular == 0), "it is static, but moves")
        .require((!body.info.lock_x || motion.speed.linear.x == 0) && (!body.info.lock_y || motion.speed.linear.y == 0),
                 "it moves along a locked axis")
        .require(body.info.can_sleep || body.awake || fixed || !body.node.enabled, "it sleeps, but may not")
        .require(body.info.removed_mass == 0 || (body.node.type == BodyType::dynamic && are_sums(body.info.sums)),
                 "the sums of its mass are out of range")
        .within("the time at rest", motion.speed.rest_time, 0, unlimited)
        .within("thickness", motion.traits.thickness, std::numeric_limits<float>::min(), far_away)
        .within("reach", motion.traits.reach, 0, farthest)
        .require(!body.awake || (body.node.enabled && !fixed), "it is awake, but static or disabled")
        .within("the time off balance", body.node.unbalanced_time, 0, unlimited)
        .require(body.node.wanted_substeps <= most_adaptive_substeps && body.substep_doublings <= 4,
                 "its substeps are out of range");
    if (body.drive) {
        checks.require(body.node.type == BodyType::kinematic && body.node.enabled, "it is driven, but cannot be")
            .bounded("the target", body.drive->position)
            .angle("the target's angle", body.drive->angle)
            .within("the time to the target", body.drive->seconds, 0, unlimited);
    }
    return checks;
}

Checks check_record(const SavedPart& part) {
    Checks checks;
    checks.require(!part.vertices.empty(), "it has no vertices").within("radius", part.radius, 0, farthest);
    for (const HullVertex& vertex : part.vertices) {
        checks.require(is_near(vertex.point) && is_unit(vertex.normal), "a vertex or its normal is out of range");
    }
    if (!part.boxes) {
        return checks.require(!part.moved && !part.refiltered, "it waits for a search, but has no boxes");
    }
    return checks.require(is_box(part.boxes->tight) && is_box(part.boxes->padded) &&
                              (part.boxes->searched == empty_bounds || is_box(part.boxes->searched)),
                          "one of its boxes is out of range or inside out");
}

Checks check_record(const SavedJoint& joint) {
    const JointChange change = joint.change.value_or(JointChange{});
    const auto is_in_range = [](Vec2 move) { return length(move) < unlimited; };
    return check_joint(joint.info.joint)
        .require(std::all_of(change.moves.begin(), change.moves.end(), is_in_range) && change.last_pace >= 0 &&
                     change.steps_left > 0,
                 "its winding is out of range");
}

Checks check_record(const SavedPair& pair) {
    const bool linked = (pair.status.rules & pair_rule::linked) != 0;
    Checks checks;
    checks.require(pair.status.color <= overflow_color, "its colour is out of range")
        .require(!linked || (pair.status.rules & pair_rule::solid) != 0, "it pushes, but is not solid")
        .within("friction", pair.manifold.grip.friction, 0, unlimited)
        .within("restitution", pair.manifold.grip.restitution, 0, unlimited);
    return checks;
}

}  // namespace carom::detail::snapshot_file
