// A sweep may hold a figure for part of a step. It must not keep it from moving, nor leave it behind its mount.
#include "random_mechanisms.hpp"

namespace carom::test {
namespace {

class Figure {
  public:
    /// It stands at that place, with its arms out. Returns its right hand.
    BodyId add_ragdoll(Vec2 place, Vec2 velocity = {}, bool bullet = false) {
        --group_;
        const auto limb = [&](BodyId parent, Vec2 from, Vec2 to, float radius) {
            const Vec2 half = 0.5F * (to - from);
            return attach(parent, {.anchor = place + from, .min_angle = -1, .max_angle = 1},
                          {.position = place + from + half, .velocity = velocity, .bullet = bullet},
                          Capsule{-half, half, radius});
        };
        const BodyId trunk = limb({}, {0, 1}, {0, 1.5F}, 0.13F);
        limb(trunk, {0, 1.55F}, {0, 1.7F}, 0.1F);
        for (const float side : {-1.0F, 1.0F}) {
            const Vec2 knee{0.1F * side, 0.5F};
            const Vec2 elbow{0.35F * side, 1.45F};
            limb(limb(trunk, {0.05F * side, 1}, knee, 0.06F), knee, {knee.x, 0.05F}, 0.045F);
            limb(limb(trunk, {0.05F * side, 1.45F}, elbow, 0.04F), elbow, {0.65F * side, 1.45F}, 0.03F);
        }
        return bodies_.back();
    }

    /// From the origin to the right, with links of 1 kg and a ball at the end.
    void add_wrecking_ball(int links, float pitch, float width, float mass) {
        BodyId last{};
        for (int i = 0; i < links; ++i) {
            last = attach(last, {.anchor = Vec2{real(i) * pitch, 0}},
                          {.position = {(real(i) + 0.5F) * pitch, 0}, .mass = 1}, Box{pitch, width});
        }
        world.create_joint({}, bodies_.front(), PinJoint{.anchor = Vec2{}});
        const Vec2 end{real(links) * pitch, 0};
        attach(last, {.anchor = end}, {.position = end, .mass = mass}, Circle{0.3F});
    }

    /// Plays five seconds, and keeps the worst of them.
    void play() {
        int stall = 0;
        for (int step = 0; step < 300; ++step) {
            stall = stalls_in_a_step(world, bodies_, dt) ? stall + 1 : 0;
            longest_stall = std::max(longest_stall, stall);
            for (const JointId joint : world.joints()) {
                widest_gap = std::max(widest_gap, opening(world, joint, 0.2F));
            }
        }
    }

    World world = strict_world();
    int longest_stall = 0;  ///< In steps.
    float widest_gap = 0;

  private:
    BodyId attach(BodyId parent, const PinJoint& pin, const BodyDef& def, const Geometry& geometry) {
        bodies_.push_back(add(world, def, geometry, {.density = 100, .filter = {.group = group_}}));
        if (parent) {
            world.create_joint(parent, bodies_.back(), pin);
        }
        return bodies_.back();
    }

    std::vector<BodyId> bodies_;
    std::int32_t group_ = -1;
};

TEST(Stalls, ATowedRagdollKeepsUpWithItsTractor) {
    Dice dice(1);
    for (int trial = 0; trial < repeats(40, 4); ++trial) {
        Figure doll;
        add_static(doll.world, {0, -1}, Box{400, 2});
        const float speed = dice.between(2, 20);
        const BodyId tractor =
            doll.world.create_body({.type = BodyType::kinematic, .position = {2, 1}, .velocity = {speed, 0}});
        doll.world.create_joint(tractor, doll.add_ragdoll({}), LimitJoint{.max = 2});
        doll.play();
        EXPECT_LT(doll.widest_gap, 2 * speed * dt) << trial;
        EXPECT_LT(doll.longest_stall, 3) << trial;
    }
}

TEST(Stalls, ARagdollDoesNotHangOnAPegAtFullSpeed) {
    Dice dice(2);
    for (int trial = 0; trial < repeats(400, 4); ++trial) {
        Figure doll;
        const float radius = 0.05F * std::pow(10.0F, dice.between(0, 1));
        const float pitch = 2 * radius + dice.between(0.9F, 2);
        for (int row = 0; row < 40; ++row) {
            for (int column = -6; column < 6; ++column) {
                add_static(doll.world, pitch * Vec2{real(column) + 0.5F * real(row % 2), -real(row)}, Circle{radius});
            }
        }
        doll.add_ragdoll({0.2F, 3}, {0, -dice.between(0, 20)});
        doll.play();
        EXPECT_LT(doll.longest_stall, 10) << trial;
    }
}

TEST(Stalls, RagdollsOfBulletsDoNotHangOnEachOther) {
    Dice dice(4);
    for (int trial = 0; trial < repeats(200, 4); ++trial) {
        Figure dolls;
        add_static(dolls.world, {}, Chain{{{-8, 0}, {8, 0}, {8, 12}, {-8, 12}}, true});
        for (const float side : {-1.0F, 1.0F}) {
            const Vec2 place{4 * side, dice.between(2, 4)};
            dolls.add_ragdoll(place, {-side * dice.between(5, 40), 0}, true);
        }
        dolls.play();
        EXPECT_LT(dolls.longest_stall, 15) << trial;
    }
}

TEST(Stalls, AChainWrapsRoundAPost) {
    Dice dice(3);
    for (int trial = 0; trial < repeats(300, 3); ++trial) {
        Figure chain;
        const int links = 15 + dice.below(20);
        const float pitch = dice.between(0.15F, 0.35F);
        const float radius = dice.between(0.1F, 0.6F);
        add_static(chain.world, {0, -real(links) * pitch * dice.between(0.3F, 0.7F)},
                   trial % 2 == 0 ? Geometry(Circle{radius}) : Geometry(Box{2 * radius, 2 * radius}));
        chain.add_wrecking_ball(links, pitch, dice.between(0.04F, 0.12F), dice.between(2, 100));
        chain.play();
        EXPECT_LT(chain.longest_stall, 15) << trial;
        EXPECT_LT(chain.widest_gap, 0.05F) << trial;
    }
}

}  // namespace
}  // namespace carom::test
