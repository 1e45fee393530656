// The small pieces that repeatable results rest on, against the standard library.
#include "base/index_set.hpp"
#include "base/paged_arrays.hpp"
#include "base/radix_sort.hpp"
#include "base/shared.hpp"
#include "base/trig.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <set>

namespace carom::detail::base_test {
namespace {

TEST(Trigonometry, AgreesWithTheStandardLibraryOverManyTurns) {
    for (int i = -20000; i <= 20000; ++i) {
        const float angle = 0.0137F * static_cast<float>(i);
        const Rotation rotation = Rotation::from_angle(angle);
        ASSERT_NEAR(rotation.cos, std::cos(double{angle}), 3e-7) << angle;
        ASSERT_NEAR(rotation.sin, std::sin(double{angle}), 3e-7) << angle;
        ASSERT_NEAR(rotation.angle(), std::atan2(double{rotation.sin}, double{rotation.cos}), 3e-7) << angle;
        ASSERT_EQ(static_cast<float>(joined_angle(split_angle(angle))), angle);
    }
}

// The kernels skip the reduction when every lane is small, which must not depend on the lanes beside.
TEST(Trigonometry, TheReductionChangesNoBitOfASmallAngle) {
    for (int i = -750; i <= 750; ++i) {
        const float angle = 0.001F * static_cast<float>(i);
        ASSERT_EQ(cos_sin(angle).cos, cos_sin_near_zero(angle).cos) << angle;
        ASSERT_EQ(cos_sin(angle).sin, cos_sin_near_zero(angle).sin) << angle;
    }
}

TEST(IndexSets, BehaveAsAnOrderedSet) {
    std::mt19937 random(1);
    IndexSet set;
    std::set<std::uint32_t> expected;
    Vector<std::uint32_t> listed;
    for (int i = 0; i < 3000; ++i) {
        const auto index = static_cast<std::uint32_t>(random() % 40 * 331);
        const bool present = random() % 2 == 0;
        set.assign(index, present);
        if (present) {
            expected.insert(index);
        } else {
            expected.erase(index);
        }
        set.list(listed);
        ASSERT_EQ(listed, Vector<std::uint32_t>(expected.begin(), expected.end()));
        ASSERT_TRUE(expected.empty() || set.lowest() == *expected.begin());
    }
}

TEST(RadixSort, AgreesWithAStableSortAtEverySize) {
    using Item = std::pair<std::uint32_t, int>;
    std::mt19937 random(2);
    for (const int size : {0, 1, 2, 63, 64, 1023, 1024, 5000}) {
        Vector<Item> items(static_cast<std::size_t>(size));
        int order = 0;
        for (Item& item : items) {
            item = {static_cast<std::uint32_t>(random() % 700 * 5991), order++};
        }
        Vector<Item> expected = items;
        std::sort(expected.begin(), expected.end());
        Vector<Item> spare;
        radix_sort(items, spare, 22, [](const Item& item) { return item.first; });
        EXPECT_EQ(items, expected) << size;
    }
}

TEST(SharedValue, CopiesShareItUntilItIsEdited) {
    Shared<std::string> live;
    live.edit() = "before";
    const Shared<std::string> first = live;
    const Shared<std::string> second = live;
    EXPECT_EQ(first.freeze(), second.freeze());

    const std::string* const address = &*live;
    live.edit() = "after";
    EXPECT_NE(live.freeze(), first.freeze());
    live = first;
    EXPECT_EQ(*live, "before");
    EXPECT_EQ(&*live, address);
}

// Counts how often it is copied.
struct Counted {
    static inline std::size_t copies = 0;
    unsigned value = 0;

    Counted() = default;
    Counted(const Counted& other) : value(other.value) { ++copies; }
    Counted& operator=(const Counted& other) {
        ++copies;
        value = other.value;
        return *this;
    }
};

template <class Array>
void expect_to_follow_vectors(void (*grow)(Array&, std::size_t)) {
    std::mt19937 random(2);
    std::array<Array, 4> arrays{Array(1), Array(1), Array(1), Array(1)};
    Array twin = arrays[0];
    std::vector<unsigned> saved(1);
    std::vector<std::vector<unsigned>> expected(4, std::vector<unsigned>(1));
    for (unsigned turn = 1; turn < 3000; ++turn) {
        const std::size_t to = random() % 4;
        const std::size_t from = random() % 4;
        if (turn % 7 == 0) {
            twin = arrays[from];
            saved = expected[from];
        } else if (turn % 11 == 0) {
            arrays[to] = Array(twin);
            expected[to] = saved;
        } else if (turn % 3 == 0) {
            arrays[to] = arrays[from];
            expected[to] = expected[from];
        } else if (random() % 8 == 0) {
            expected[to].resize(expected[to].size() + random() % (turn % 8 == 0 ? items_in_volume : 40));
            grow(arrays[to], expected[to].size());
        } else {
            const std::size_t index = random() % expected[to].size();
            arrays[to][index].value = expected[to][index] = turn;
        }
        const Array& array = arrays[to];
        ASSERT_EQ(array.size(), expected[to].size());
        std::size_t same = 0;
        while (same < array.size() && array[same].value == expected[to][same]) {
            ++same;
        }
        ASSERT_EQ(same, array.size()) << "turn " << turn;
    }

    grow(arrays[0], 100 * items_in_page);
    arrays[1] = arrays[0];
    arrays[0][items_in_page].value = 1;
    Counted::copies = 0;
    twin = arrays[0];
    EXPECT_EQ(Counted::copies, items_in_page);
    arrays[1] = twin;
    EXPECT_EQ(Counted::copies, 2 * items_in_page);
}

TEST(PagedArrays, AssignmentGivesEqualItemsAndCopiesOnlyThePagesThatDiffer) {
    expect_to_follow_vectors<FlatArray<Counted>>([](auto& array, std::size_t size) { array.resize(size); });
    expect_to_follow_vectors<PagedArray<Counted>>([](auto& array, std::size_t size) { array.grow_to(size); });
}

}  // namespace
}  // namespace carom::detail::base_test
