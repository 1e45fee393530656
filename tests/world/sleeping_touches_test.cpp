// Sleep ends no contact, however many sleep and whatever happens to some of them.
#include "random_worlds.hpp"

#include <set>

namespace carom::test {
namespace {

/// Crates on tiles of their own, and the pairs that have begun and not yet separated.
class Dormitory {
  public:
    using Pairs = std::set<std::pair<BodyId, BodyId>>;

    explicit Dormitory(int beds) : crates_(static_cast<std::size_t>(beds)) {
        for (int bed = 0; bed < beds; ++bed) {
            tiles_.push_back(add_static(world, {3 * real(bed), 0}, Box{2, 1}));
            put_to_bed(static_cast<std::size_t>(bed));
        }
    }

    void disturb(Dice& dice) {
        const auto bed = static_cast<std::size_t>(dice.below(static_cast<int>(tiles_.size())));
        if (!world.exists(crates_[bed])) {
            put_to_bed(bed);
        } else if (dice.one_in(2)) {
            world.destroy(crates_[bed]);
        } else if (dice.one_in(2)) {
            world.set_awake(crates_[bed], true);
        } else {
            world.set_enabled(crates_[bed], !world.is_enabled(crates_[bed]));
        }
    }

    void step() {
        for (const Event& event : run(world, 1)) {
            const std::pair<BodyId, BodyId> pair = std::minmax(event.contact.a.body, event.contact.b.body);
            EXPECT_TRUE(event.type == EventType::begin ? begun.insert(pair).second : begun.erase(pair) == 1);
        }
    }

    [[nodiscard]] Pairs in_bed() const {
        Pairs pairs;
        for (std::size_t bed = 0; bed < tiles_.size(); ++bed) {
            if (world.exists(crates_[bed]) && world.is_enabled(crates_[bed])) {
                pairs.insert(std::minmax(tiles_[bed], crates_[bed]));
            }
        }
        return pairs;
    }

    World world = strict_world();
    Pairs begun;

  private:
    void put_to_bed(std::size_t bed) {
        crates_[bed] =
            add(world, {.position = world.position(tiles_[bed]) + Vec2{0, 1}}, Box{1, 1}, {.filter = reports_all});
    }

    std::vector<BodyId> tiles_;
    std::vector<BodyId> crates_;
};

TEST(SleepingTouches, BeginAndSeparateOnceThroughEditsRestoresAndFiles) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Dice dice(seed);
        Dormitory room(1 + dice.below(300));
        for (int frame = 0; frame < 200; ++frame) {
            for (int edits = frame < 40 ? 0 : dice.below(4); edits > 0; --edits) {
                room.disturb(dice);
            }
            if (dice.one_in(5)) {
                Snapshot saved;
                room.world.snapshot(saved);
                room.world.destroy(dice.pick(room.world.bodies()));
                room.world.step(dt);
                room.world.restore(dice.one_in(4) ? *Snapshot::decode(saved.encode()) : saved);
            }
            room.step();
            ASSERT_EQ(room.begun, room.in_bed()) << "seed " << seed << ", frame " << frame;
        }
        EXPECT_TRUE(is_valid(room.world));
    }
}

TEST(SleepingTouches, AVetoIsExplainedWhileItsPairSleeps) {
    World world = strict_world();
    const BodyId floor = add_floor(world);
    const BodyId ghost = add(world, {.position = {0, 0.3F}, .gravity_scale = 0});
    world.listen(scope::Body{ghost}, {.begin = [](const Contact& /*contact*/) { return false; }});
    run(world, 90);
    ASSERT_FALSE(world.is_awake(ghost));
    EXPECT_FALSE(world.explain(floor, ghost).collides);
}

}  // namespace
}  // namespace carom::test
