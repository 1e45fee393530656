#include "convert.hpp"

namespace carom::cocos {

// The two are put in a world of their own, so they need not have entered one, and neither has to be static there.
Verdict explain(const Party& a, const Party& b, bool kept_apart) {
    World world(world_def());
    const auto add = [&](const Party& party) {
        const BodyId body = world.create_body({.name = party.name,
                                               .type = party.body->dynamic ? BodyType::dynamic : BodyType::kinematic,
                                               .enabled = party.takes_part});
        for (const Shape* shape : party.shapes) {
            world.add_shape(body, geometry_of(shape->pieces.front()), def_of(*shape, shape->pieces.front()));
        }
        return body;
    };
    const BodyId first = add(a);
    const BodyId second = a.body == b.body ? first : add(b);
    if (kept_apart) {
        world.create_joint(first, second, PinJoint{}, {.collide = false});
    }
    const Explanation why = world.explain(first, second);
    return {why.collides, why.events, why.reason};
}

}  // namespace carom::cocos
