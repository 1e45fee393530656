#include "broadphase/box_forest.hpp"

#include "base/frozen.hpp"
#include "broadphase/box_list.hpp"
#include "random_hulls.hpp"

#include <map>

namespace carom::detail::test {
namespace {

using Boxes = std::map<std::uint32_t, Bounds>;
using Keys = std::vector<std::uint32_t>;

Bounds random_box(Dice& dice) {
    const Vec2 corner = dice.grid_point(60);
    return {corner, corner + dice.grid_point(dice.below(20) == 0 ? 60 : 4)};
}

void expect_query(const auto& forest, const Boxes& boxes, const Bounds& area) {
    Keys expected;
    for (const auto& [key, box] : boxes) {
        if (overlap(box, area)) {
            expected.push_back(key);
        }
    }
    Keys found;
    forest.query(area, [&](std::uint32_t key) { found.push_back(key); });
    std::sort(found.begin(), found.end());
    ASSERT_EQ(found, expected);
}

void expect_queries(const BoxForest& forest, const Boxes& boxes, const std::vector<Bounds>& areas) {
    using Meetings = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
    Keys askers;
    Meetings expected;
    for (std::uint32_t asker = 0; asker < areas.size(); ++asker) {
        askers.push_back(asker);
        for (const auto& [key, box] : boxes) {
            if (overlap(box, areas[asker])) {
                expected.emplace_back(asker, key);
            }
        }
    }
    const auto find_up_to = [&](std::size_t most) {
        Meetings found;
        const auto visit = [&](std::uint32_t asker, std::uint32_t key) {
            found.emplace_back(asker, key);
            return found.size() < most;
        };
        forest.query_each(
            askers, [&](std::uint32_t asker) { return areas[asker]; }, visit);
        std::sort(found.begin(), found.end());
        return found;
    };
    ASSERT_EQ(find_up_to(expected.size() + 1), expected);
    ASSERT_EQ(find_up_to(3).size(), std::min<std::size_t>(expected.size(), 3));
}

// The fraction at which the line enters the box, or infinity.
double entry(const Bounds& box, Vec2 from, Vec2 translation, Vec2 half_size) {
    double first = 0;
    double last = 1;
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        const double low = box.min.*axis - half_size.*axis - from.*axis;
        const double high = box.max.*axis + half_size.*axis - from.*axis;
        if (translation.*axis != 0) {
            first = std::max(first, std::min(low / translation.*axis, high / translation.*axis));
            last = std::min(last, std::max(low / translation.*axis, high / translation.*axis));
        } else if (low > 0 || high < 0) {
            return unlimited;
        }
    }
    return first <= last ? first : unlimited;
}

void expect_cast(const BoxForest& forest, const Boxes& boxes, Vec2 from, Vec2 translation, Vec2 half_size) {
    Keys expected;
    double nearest = 1;
    for (const auto& [key, box] : boxes) {
        if (const double fraction = entry(box, from, translation, half_size); fraction <= 1) {
            expected.push_back(key);
            nearest = std::min(nearest, fraction);
        }
    }
    Keys found;
    forest.cast(from, translation, half_size, [&](std::uint32_t key) {
        found.push_back(key);
        return 1.0F;
    });
    std::sort(found.begin(), found.end());
    ASSERT_EQ(found, expected);

    double limit = 1;
    forest.cast(from, translation, half_size, [&](std::uint32_t key) {
        limit = std::min(limit, entry(boxes.at(key), from, translation, half_size));
        return static_cast<float>(limit);
    });
    ASSERT_EQ(limit, nearest);
}

TEST(BoxForest, MatchesBruteForceThroughAnyChanges) {
    Dice dice(1);
    BoxForest forest;
    BoxForest copy;
    Boxes boxes;
    for (int round = 0; round < 3000; ++round) {
        const bool growing = round / 250 % 2 == 0;
        for (std::uint32_t changes = dice.below(dice.below(15) == 0 ? 400 : 6); changes > 0; --changes) {
            const std::uint32_t key = dice.below(1000);
            forest.erase(key);
            boxes.erase(key);
            if (dice.below(10) < (growing ? 9U : 1U)) {
                boxes[key] = random_box(dice);
                forest.insert(key, boxes[key]);
            }
        }
        if (round % 700 == 699) {
            forest.clear();
            boxes.clear();
        }
        forest.commit();
        ASSERT_FALSE(forest.needs_commit());
        const Frozen<BoxForest> twin(forest);
        twin.thaw_into(copy);
        ASSERT_NO_FATAL_FAILURE(expect_query(copy, boxes, random_box(dice))) << round;
        ASSERT_NO_FATAL_FAILURE(expect_query(copy, boxes, {{-unlimited, -unlimited}, {unlimited, unlimited}})) << round;
        std::vector<Bounds> areas(dice.below(40));
        std::generate(areas.begin(), areas.end(),
                      [&] { return dice.below(10) == 0 ? empty_bounds : random_box(dice); });
        ASSERT_NO_FATAL_FAILURE(expect_queries(copy, boxes, areas)) << round;
        const Vec2 from = dice.grid_point(60);
        const Vec2 translation = 3 * (dice.grid_point(9) - Vec2{4, 4});
        ASSERT_NO_FATAL_FAILURE(expect_cast(copy, boxes, from, translation, dice.grid_point(2))) << round;
    }
}

TEST(BoxForest, InsertionWaitsForCommitAndErasureDoesNot) {
    const Bounds box{{0, 0}, {1, 1}};
    BoxForest forest;
    forest.insert(7, box);
    EXPECT_TRUE(forest.needs_commit());
    expect_query(forest, {}, box);
    forest.commit();
    expect_query(forest, {{7, box}}, box);
    forest.erase(7);
    expect_query(forest, {}, box);
}

TEST(BoxForest, CopesWithIdenticalBoxesAndOutliers) {
    BoxForest forest;
    Boxes boxes;
    float far = 1e38F;
    for (std::uint32_t key = 0; key < 20000; ++key) {
        far /= key % 4 == 0 ? 2.1F : 1;
        const Vec2 corner = rotate(Rotation::from_angle(static_cast<float>(key % 4) * pi / 2), {far, 0});
        boxes[key] = {corner, corner};
        forest.insert(key, boxes[key]);
    }
    forest.commit();
    expect_query(forest, boxes, {{-1e38F, -1e38F}, {1e38F, 1e38F}});
    expect_query(forest, boxes, {{0, 0}, {0, 0}});
    expect_queries(forest, boxes, std::vector<Bounds>(20, {{-1e38F, -1e38F}, {1e38F, 1e38F}}));
}

TEST(BoxList, FindsWhatBruteForceDoesWithOrWithoutATree) {
    Dice dice(7);
    BoxList list;
    Boxes boxes;
    for (int edit = 0; edit < 4000; ++edit) {
        const auto key = static_cast<std::uint32_t>(dice.below(400));
        const bool inserts = !boxes.contains(key) && dice.below(3) != 0;
        const Bounds& box = boxes[key] = random_box(dice);
        inserts ? list.insert(key, box) : list.move(key, box);
        if (dice.below(900) == 0) {
            list.clear();
            boxes.clear();
        }
        dice.below(40) == 0 ? list.expect_searches(1000) : list.count_search();
        expect_query(list, boxes, random_box(dice));
    }
}

}  // namespace
}  // namespace carom::detail::test
