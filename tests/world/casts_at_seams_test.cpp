// Rays and sliding shapes aimed at the seams of a surface find that surface, however it is built.
#include "terrain.hpp"

namespace carom::test {
namespace {

// Straight ground along the site's x axis, from -4 to 4.
class Flat {
  public:
    Flat(int seed, Build way) : dice(static_cast<std::uint64_t>(seed)), build(way) {
        seams = TerrainBuilder(world, dice, site, spread(dice, 0.1F, 1)).build(way, {{-4, 0}, {4, 0}});
        std::erase_if(seams, [](Vec2 seam) { return std::abs(seam.x) > 2; });
    }

    [[nodiscard]] bool has_inside() const {
        return build != Build::chain && build != Build::one_sided_chain && build != Build::segments;
    }

    // From a point on the ground to one in the air.
    Vec2 random_way_up() {
        const Vec2 way = dice.pick(std::array{Vec2{0, 1}, Vec2{1, 1}, Vec2{-1, 1}, direction(dice.between(0.1F, 3))});
        return dice.between(0.5F, 1.3F) * way;
    }

    [[nodiscard]] std::optional<CastHit> slide(const Geometry& geometry, Vec2 from, Vec2 travel,
                                               bool one_way = false) const {
        return world.cast_shape(geometry, {site.place(from), Rotation::from_angle(site.angle)},
                                site.scale * site.heading(travel), {.one_way = one_way});
    }

    [[nodiscard]] ::testing::AssertionResult is_on_top(const std::optional<CastHit>& hit) const {
        if (!hit) {
            return ::testing::AssertionFailure() << "it went through";
        }
        const ::testing::AssertionResult is_level = within({0, site.local(hit->point).y}, {}, 3e-4F);
        return is_level ? within(site.local_heading(hit->normal), {0, 1}, 0.01F) : is_level;
    }

    Dice dice;
    Build build;
    Site site = random_site(dice);
    World world = strict_world({.units_per_meter = site.scale});
    std::vector<Vec2> seams;
};

template <class Law>
void at_random_seams(Law law) {
    for (int seed = 0; seed < repeats(16, 2); ++seed) {
        for (int build = 0; build < build_count; ++build) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", build " + std::to_string(build));
            Flat flat(seed, static_cast<Build>(build));
            for (int trial = 0; trial < 8 && !::testing::Test::HasFailure(); ++trial) {
                law(flat, flat.dice.pick(flat.seams));
            }
        }
    }
}

TEST(CastsAtSeams, ARayNeitherSlipsThroughNorMeetsAHiddenEdge) {
    at_random_seams([](Flat& flat, Vec2 seam) {
        const Vec2 way = flat.random_way_up();
        const Vec2 from = flat.site.place(seam + way);
        const Vec2 to = flat.site.place(seam - way);
        EXPECT_TRUE(flat.is_on_top(flat.world.cast_ray(from, to)));
        EXPECT_TRUE(flat.is_on_top(flat.world.cast_ray(from, to, {.one_way = true})));
        EXPECT_TRUE(flat.world.ray_hits_any(from, to));
        const std::vector<CastHit> all = flat.world.cast_ray_all(from, to);
        ASSERT_FALSE(all.empty());
        EXPECT_TRUE(flat.is_on_top(all[0]));
    });
}

TEST(CastsAtSeams, ARayAlongTheGroundMeetsOnlyTheWallAtItsEnd) {
    at_random_seams([](Flat& flat, Vec2 seam) {
        if (!flat.has_inside()) {
            return;
        }
        const float scale = flat.site.scale;
        const BodyId wall = add(
            flat.world, {.type = BodyType::fixed, .position = flat.site.place({3.5F, 0.5F}), .angle = flat.site.angle},
            Box{scale, scale});
        const std::optional<CastHit> hit = flat.world.cast_ray(flat.site.place(seam), flat.site.place({3.9F, 0}));
        ASSERT_TRUE(hit);
        // Rounding may tilt it into the ground.
        if (!flat.is_on_top(hit)) {
            EXPECT_TRUE(within(flat.site.local(hit->point), {3, 0}, 1e-3F));
            EXPECT_TRUE(within(flat.site.local_heading(hit->normal), {-1, 0}, 0.01F));
        }
        flat.world.destroy(wall);
    });
}

TEST(CastsAtSeams, ARayStillMissesALoneCornerByAHair) {
    World world = strict_world();
    add_static(world, {0, -0.5F}, Box{1, 1});
    EXPECT_FALSE(world.cast_ray({-2, 1e-6F}, {2, 1e-6F}));
    EXPECT_TRUE(world.cast_ray({-2, 0}, {2, 0}));
}

TEST(CastsAtSeams, ABoxThatLandsOnItsCornerMeetsNoHiddenEdge) {
    at_random_seams([](Flat& flat, Vec2 seam) {
        const float half = spread(flat.dice, 0.05F, 0.5F);
        const Box box{2 * half * flat.site.scale, 2 * half * flat.site.scale};
        const Vec2 landing = seam + Vec2{flat.dice.one_in(2) ? half : -half, half};
        const Vec2 way = flat.random_way_up();
        EXPECT_TRUE(flat.is_on_top(flat.slide(box, landing + way, -2 * way, flat.dice.one_in(2))));
    });
}

TEST(CastsAtSeams, AShapeThatTouchesTheGroundSlidesAlongIt) {
    at_random_seams([](Flat& flat, Vec2 seam) {
        const float half = spread(flat.dice, 0.05F, 0.5F);
        const float size = 2 * half * flat.site.scale;
        const Geometry geometry = flat.dice.one_in(2) ? Geometry{Box{size, size}} : Circle{size / 2};
        EXPECT_FALSE(flat.slide(geometry, seam + Vec2{0, half}, {flat.dice.between(-1.4F, 1.4F), 0}));
    });
}

TEST(CastsAtSeams, GroundThatABoxTouchesIsSolidToItEvenIfItIsOneWay) {
    at_random_seams([](Flat& flat, Vec2 seam) {
        const Box box{0.4F * flat.site.scale, 0.4F * flat.site.scale};
        const Vec2 from = seam + Vec2{flat.dice.between(-0.1F, 0.1F), 0.2F};
        EXPECT_TRUE(flat.is_on_top(flat.slide(box, from, -flat.random_way_up(), true)));
        if (flat.build == Build::one_way_tiles || flat.build == Build::one_sided_chain) {
            EXPECT_FALSE(flat.slide(box, from - Vec2{0, 1e-5F}, flat.random_way_up(), true));
        }
    });
}

TEST(CastsAtSeams, ABoxThatSinksAtASlightAngleStopsOnTop) {
    at_random_seams([](Flat& flat, Vec2 seam) {
        const Box box{0.4F * flat.site.scale, 0.4F * flat.site.scale};
        const float height = spread(flat.dice, 0.003F, 0.05F);
        const Vec2 landing = seam + Vec2{-0.2F - flat.dice.between(0, 0.003F), 0.2F};
        EXPECT_TRUE(flat.is_on_top(flat.slide(box, landing + Vec2{-1, height}, {2, -2 * height}, true)));
    });
}

}  // namespace
}  // namespace carom::test
