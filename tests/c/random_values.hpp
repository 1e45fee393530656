// Turns bytes into the values and structs of the C interface. Most are ordinary, so that calls succeed and bodies meet.
#pragma once

#include <carom/carom.h>

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

namespace carom::test {

class RandomValues {
  public:
    explicit RandomValues(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool exhausted() const { return next_ >= bytes_.size(); }
    int byte() { return exhausted() ? 0 : bytes_[next_++]; }
    int below(int limit) { return byte() % limit; }
    bool coin() { return below(2) == 1; }
    bool rarely() { return byte() >= 240; }

    /// One of an enumeration's `count` constants, or rarely a value beside them.
    std::int32_t constant(int count) { return rarely() ? below(2) * (count + 1) - 1 : below(count); }

    float number() {
        constexpr std::array wild{NAN, INFINITY, -1e19F, 0.0F};
        const int code = byte();
        return code >= 252 ? wild.at(static_cast<std::size_t>(code - 252)) : static_cast<float>(code - 24) / 96;
    }

    void fill(float& value) { value = number(); }
    void fill(double& value) { value = number() / 20; }
    void fill(bool& value) { value = coin(); }
    void fill(std::uint8_t& value) { value = static_cast<std::uint8_t>(byte()); }
    void fill(std::int32_t& value) { value = constant(coin() ? 3 : 14); }
    void fill(std::uint64_t& value) { value = static_cast<std::uint64_t>(below(4)); }
    void fill(carom_vec2& v) { v = {number(), number()}; }
    void fill(carom_rotation& r) { r = rarely() ? carom_rotation{number(), number()} : carom_rotation{0.6F, 0.8F}; }
    void fill(carom_transform& frame) { fill(frame.position, frame.rotation); }
    void fill(carom_bounds& box) { box = {{-number(), -number()}, {number(), number()}}; }
    void fill(carom_filter& filter) {
        filter = {1, CAROM_ALL_CATEGORIES, 0, below(3) - 1};
        fill(filter.contact_test);
    }

    void fill(carom_world_def& def) {
        carom_world_def_init(&def, sizeof def);
        fill(def.gravity, def.sleep, def.restore_listeners, def.has_max_speed, def.max_speed);
        def.substeps = constant(6);
        def.friction_mix = constant(5);
        def.report_when = constant(3);
        def.simd = rarely() ? constant(6) : 0;
    }

    void fill(carom_runner& runner) {
        carom_runner_init(&runner, sizeof runner);
        runner.max_steps = constant(4);
        fill(runner.backlog);
    }

    void fill(carom_body_def& def) {
        carom_body_def_init(&def, sizeof def);
        def.name = coin() ? "crate" : nullptr;
        def.type = coin() ? constant(3) : CAROM_BODY_DYNAMIC;
        fill(def.position, def.velocity, def.has_mass, def.mass, def.bullet, def.lock_x, def.can_sleep);
    }

    void fill(carom_explosion& explosion) {
        carom_explosion_init(&explosion, sizeof explosion);
        fill(explosion.position, explosion.radius, explosion.impulse);
    }

    void fill(carom_shape_def& def) {
        carom_shape_def_init(&def, sizeof def);
        fill(def.filter, def.offset, def.friction, def.has_tag, def.one_way);
        def.has_one_way = rarely();
        def.sensor = rarely();
        def.has_field = rarely();
        fill(def.field.density, def.field.drag, def.rolling_resistance);
        static constexpr carom_segment_material ice{0, 0, 0, 1};
        def.materials = rarely() ? nullptr : &ice;
        def.material_count = rarely() ? 1 : 0;
    }

    void fill(carom_geometry& geometry) {
        static constexpr std::array<carom_vec2, 5> outline{{{0, 0}, {1, 0}, {1, 1}, {0.5F, 0.5F}, {0, 1}}};
        carom_geometry_init(&geometry, sizeof geometry, CAROM_GEOMETRY_CIRCLE);
        geometry.type = constant(6);
        geometry.solid_side = constant(3);
        fill(geometry.radius, geometry.width, geometry.height, geometry.b, geometry.loop);
        geometry.points = rarely() ? nullptr : outline.data();
        geometry.point_count = rarely() ? SIZE_MAX * static_cast<std::size_t>(below(2)) : 3 + below(3);
    }

    void fill(carom_joint_params& params) {
        carom_joint_params_init(&params, sizeof params, below(14));
        params.type = rarely() ? constant(14) : params.type;
        fill(params.has_anchor, params.anchor, params.anchor_b, params.end, params.stiffness, params.tooth,
             params.has_motor_rate, params.motor_rate, params.has_pulley, params.pulley.ground_a, params.has_velocity);
    }

    void fill(carom_joint_def& def) {
        carom_joint_def_init(&def, sizeof def);
        fill(def.collide);
        def.break_force = coin() ? number() : CAROM_UNLIMITED;
    }

    void fill(carom_debug_draw_options& options) {
        carom_debug_draw_options_init(&options, sizeof options);
        options.color_by = constant(3);
        options.highlight_count = rarely() ? 1 : 0;
        fill(options.names, options.contacts, options.has_view, options.view);
    }

    template <class... Values>
    requires(sizeof...(Values) > 1) void fill(Values&... values) { (fill(values), ...); }

  private:
    std::span<const std::uint8_t> bytes_;
    std::size_t next_ = 0;
};

}  // namespace carom::test
