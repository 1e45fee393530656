// A figure that is thrown about a room with thin walls stays in it. Stopping one closes its joints, which moves its
// links, and links that are bullets also strike each other.
#include "random_worlds.hpp"

#include <carom/snapshot.hpp>

namespace carom::test {
namespace {

enum class Walls { fixed, lift };

struct Room {
    World world = strict_world();
    BodyId walls;
    std::vector<BodyId> links;

    /// In turn, none of the links are bullets, all are, and some are.
    Room(int seed, Walls kind, bool is_tied, const Filter& filter = {}) {
        Dice dice(static_cast<std::uint64_t>(seed));
        walls = world.create_body(kind == Walls::lift ? BodyDef{.type = BodyType::kinematic, .velocity = dice.vector(5)}
                                                      : BodyDef{.type = BodyType::fixed});
        const float thickness = dice.between(0.04F, 0.2F);
        for (int side = 0; side < 4; ++side) {
            const float angle = degrees(90 * real(side));
            world.add_shape(walls, Box{thickness, 4.5F},
                            {.offset = (2 + thickness / 2) * direction(angle), .angle = angle});
        }
        const Vec2 velocity = dice.vector(60);
        const float lash = dice.between(0, 40);
        const bool has_rods = dice.one_in(2);
        for (int i = 0, count = 4 + dice.below(8); i < count; ++i) {
            const Vec2 place{0.3F * real(i) - 1.6F, 0};
            const float size = dice.between(0.08F, 0.2F);
            const BodyId link = add(world,
                                    {.position = place,
                                     .velocity = velocity + dice.vector(lash),
                                     .bullet = seed % 3 == 1 || (seed % 3 == 2 && dice.one_in(2)),
                                     .mass = dice.between(1, 20)},
                                    has_rods ? Geometry(Circle{size / 2}) : Box{0.3F, size}, {.filter = filter});
            const PinJoint pin{.anchor = place - Vec2{0.15F, 0}};
            if (i > 0) {
                world.create_joint(links.back(), link, has_rods ? Joint{DistanceJoint{}} : pin, {.collide = false});
            } else if (is_tied) {
                world.create_joint(walls, link, pin, {.collide = true});
            }
            links.push_back(link);
        }
        run(world, 25);
    }

    /// From the middle, along either axis.
    [[nodiscard]] float farthest_link() const {
        float farthest = 0;
        for (const BodyId link : links) {
            const Vec2 place = world.position(link) - world.position(walls);
            farthest = std::max({farthest, std::abs(place.x), std::abs(place.y)});
        }
        return farthest;
    }
};

TEST(Lashing, AChainStaysInItsRoom) {
    for (int seed = 0; seed < repeats(300, 6); ++seed) {
        ASSERT_LT(Room(seed, Walls::fixed, false).farthest_link(), 2.02F) << seed;
    }
}

TEST(Lashing, AChainStaysInItsLift) {
    for (int seed = 0; seed < repeats(300, 6); ++seed) {
        ASSERT_LT(Room(seed, Walls::lift, false).farthest_link(), 2.02F) << seed;
    }
}

TEST(Lashing, AChainThatIsTiedToItsLiftStaysInIt) {
    for (int seed = 0; seed < repeats(100, 6); ++seed) {
        ASSERT_LT(Room(seed, Walls::lift, true).farthest_link(), 2.02F) << seed;
    }
}

TEST(Lashing, ReportingChangesNothing) {
    for (int seed = 0; seed < repeats(60, 6); ++seed) {
        const Walls walls = seed % 2 == 0 ? Walls::fixed : Walls::lift;
        const std::optional<Difference> difference = first_difference(
            Room(seed, walls, seed % 5 == 0).world, Room(seed, walls, seed % 5 == 0, reports_all).world);
        ASSERT_FALSE(difference) << seed << ": " << difference->message;
    }
}

}  // namespace
}  // namespace carom::test
