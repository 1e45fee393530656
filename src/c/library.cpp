// What needs no world: errors, the build, the allocator and arithmetic.
#include "c/forward.hpp"

using namespace carom;
using namespace carom::detail::c_api;

const char* carom_error_message() { return Call::last_message(); }

carom_status carom_rotation_from_angle(float angle, carom_rotation* rotation) {
    return compute(__func__, one(rotation), Rotation::from_angle, angle);
}

carom_status carom_rotation_get_angle(carom_rotation rotation, float* angle) {
    return compute(
        __func__, one(angle), [](Rotation turn) { return turn.angle(); }, rotation);
}

carom_status carom_transform_lerp(carom_transform from, carom_transform to, float fraction, carom_transform* between) {
    const auto blend = [](const Transform& a, const Transform& b, float share) { return lerp(a, b, share); };
    return compute(__func__, one(between), blend, from, to, fraction);
}

const char* carom_version() {
    return version().data();  // A string literal.
}

carom_status carom_get_supported_simd(carom_simd* sets, size_t capacity, size_t* count) {
    return compute(__func__, list(sets, capacity, count), supported_simd);
}

carom_status carom_simd_get_name(carom_simd simd, char* text, size_t capacity, size_t* length) {
    return compute(__func__, Text{text, capacity, length}, [&] { return to_string(static_cast<Simd>(simd)); });
}

carom_status carom_self_test(bool* passed) { return compute(__func__, one(passed), self_test); }

carom_status carom_set_allocator(carom_allocate_callback allocate, carom_release_callback release, void* context) {
    return run(__func__, [&] {
        if (require((allocate == nullptr) == (release == nullptr), "allocate and release must be given together")) {
            require(set_allocator({allocate, release, context}),
                    "a world, a snapshot or a prepared geometry still exists");
        }
    });
}
