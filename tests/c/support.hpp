// A world that is made and driven through carom.h.
#pragma once

#include "c/geometries.hpp"
#include "c/handles.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, CAROM_OK) << carom_error_message()
#define EXPECT_ERROR(call, status, words)  \
    EXPECT_EQ(call, CAROM_ERROR_##status); \
    EXPECT_THAT(carom_error_message(), testing::HasSubstr(words))

namespace carom::test {

template <class C, class... Type>
C defaults(carom_status (*init)(C*, std::size_t, Type...), std::type_identity_t<Type>... type) {
    C value;
    EXPECT_OK(init(&value, sizeof value, type...));
    return value;
}

class CWorld : public testing::Test {
  protected:
    CWorld() { EXPECT_OK(carom_world_create(nullptr, &world)); }
    ~CWorld() override { EXPECT_OK(carom_world_destroy(world)); }

    struct Thing {
        carom_body_id body;
        carom_shape_id shape;
    };

    Thing add(carom_vec2 position, const carom_geometry& geometry = c_box(1, 1),
              carom_body_type type = CAROM_BODY_DYNAMIC, const carom_shape_def* shape = nullptr) {
        carom_body_def def = defaults(carom_body_def_init);
        def.position = position;
        def.type = type;
        Thing thing{};
        EXPECT_OK(carom_body_create(world, &def, &thing.body));
        EXPECT_OK(carom_shape_create(world, thing.body, &geometry, shape, &thing.shape));
        return thing;
    }

    /// Its top is at y = 0.
    Thing add_floor() { return add({0, -0.5F}, c_box(100, 1), CAROM_BODY_FIXED); }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            EXPECT_OK(carom_world_step(world, 1.0F / 60));
        }
    }

    template <class Id, class Value>
    Value get(carom_status (*getter)(const carom_world*, Id, Value*), Id id) {
        Value value{};
        EXPECT_OK(getter(world, id, &value));
        return value;
    }

    template <class Id, class Value>
    Value get(carom_status (*getter)(const carom_world*, Id, Value*, std::size_t), Id id) {
        Value value{};
        EXPECT_OK(getter(world, id, &value, sizeof value));
        return value;
    }

    /// A listener for everything that touches the body, with this test as its context.
    carom_listener_def listener_of(carom_body_id body) {
        carom_listener_def def = defaults(carom_listener_def_init);
        def.scope = CAROM_SCOPE_BODY;
        def.body_a = body;
        def.context = this;
        return def;
    }

    carom_world* world = nullptr;
};

}  // namespace carom::test
