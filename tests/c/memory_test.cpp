// The C interface takes its memory from the game's allocator, and survives when there is none.
#include "c/support.hpp"

#include <atomic>
#include <cstdlib>

namespace {

std::atomic<std::size_t> other_allocations = 0;

}  // namespace

void* operator new(std::size_t bytes) {
    ++other_allocations;
    void* block = std::malloc(bytes);
    return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++other_allocations;
    return std::malloc(bytes);
}
// Were they inlined, g++ would take free for a mismatch of new.
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

namespace carom::test {
namespace {

class CMemory : public testing::Test {
  protected:
    CMemory() { EXPECT_OK(carom_set_allocator(allocate, release, this)); }
    ~CMemory() override {
        EXPECT_EQ(bytes_held, 0U);
        EXPECT_OK(carom_set_allocator(nullptr, nullptr, nullptr));
    }

    static void* allocate(void* context, std::size_t bytes, std::size_t alignment) {
        auto& self = *static_cast<CMemory*>(context);
        if (self.allocations++ == self.failing_allocation) {
            return nullptr;
        }
        self.bytes_held += bytes;
        return std::aligned_alloc(64, (bytes + alignment) / 64 * 64 + 64);
    }

    static void release(void* context, void* block, std::size_t bytes, std::size_t /*alignment*/) {
        static_cast<CMemory*>(context)->bytes_held -= bytes;
        std::free(block);
    }

    // A game with listeners, queries and rollback. Returns the first status that is not CAROM_OK.
    static carom_status play(int balls) {
        carom_status status = CAROM_OK;
        const auto then = [&](auto call, auto... arguments) {
            status = status == CAROM_OK ? call(arguments...) : status;
        };
        carom_world* world = nullptr;
        carom_snapshot* saved = nullptr;
        then(carom_world_create, nullptr, &world);
        then(carom_snapshot_create, &saved);
        const carom_geometry ball = c_circle(1);
        carom_listener_def listener = defaults(carom_listener_def_init);
        listener.scope = CAROM_SCOPE_TAGS;
        listener.begin = [](void*, carom_world*, const carom_contact*) { return true; };
        listener.pre_solve = [](void*, carom_world*, carom_contact*) { return true; };
        then(carom_listener_create, world, &listener, nullptr);
        carom_query_filter filter = defaults(carom_query_filter_init);
        filter.accept = [](void*, const carom_world*, carom_shape_id) { return true; };

        std::array<carom_shape_id, 64> shapes{};
        std::array<carom_event, 256> events{};
        std::size_t count = 0;
        for (int i = 0; i < balls; ++i) {
            carom_body_id body{};
            then(carom_body_create, world, nullptr, &body);
            then(carom_shape_create, world, body, &ball, nullptr, nullptr);
            then(carom_world_snapshot, world, saved);
            then(carom_world_step, world, 0.001F);
            then(carom_world_get_events, world, events.data(), sizeof events[0], events.size(), &count);
            then(carom_world_restore, world, saved);
            then(carom_world_step, world, 0.001F);
            then(carom_world_overlap_shape, world, &ball, carom_transform{{0, 0}, {1, 0}}, &filter, shapes.data(),
                 shapes.size(), &count);
        }
        carom_snapshot_destroy(saved);
        carom_world_destroy(world);
        return status;
    }

    std::size_t allocations = 0;
    std::size_t failing_allocation = SIZE_MAX;
    std::size_t bytes_held = 0;
};

TEST_F(CMemory, AGameAllocatesNowhereElse) {
    const std::size_t before = other_allocations;
    const carom_status status = play(40);
    EXPECT_EQ(other_allocations - before, 0U);
    EXPECT_OK(status);
    EXPECT_GT(allocations, 0U);
}

TEST_F(CMemory, AnyFailedAllocationIsAStatusAndLeaksNothing) {
    EXPECT_OK(play(2));
    const std::size_t all = allocations;
    for (failing_allocation = 0; failing_allocation < all; ++failing_allocation) {
        allocations = 0;
        EXPECT_ERROR(play(2), OUT_OF_MEMORY, "memory ran out");
        ASSERT_EQ(bytes_held, 0U) << failing_allocation;
    }
}

TEST_F(CMemory, TheAllocatorCannotChangeWhileItIsInUse) {
    EXPECT_ERROR(carom_set_allocator(allocate, nullptr, nullptr), INVALID_ARGUMENT, "together");
    carom_snapshot* empty = nullptr;
    EXPECT_OK(carom_snapshot_create(&empty));
    EXPECT_ERROR(carom_set_allocator(nullptr, nullptr, nullptr), INVALID_ARGUMENT, "still exists");
    EXPECT_OK(carom_snapshot_destroy(empty));
}

}  // namespace
}  // namespace carom::test
