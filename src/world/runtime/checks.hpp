// Looks for the first thing wrong with a call's arguments.
#pragma once

#include "base/number_text.hpp"
#include "base/platform.hpp"
#include "geometry/view.hpp"
#include "solver/records.hpp"
#include "world/runtime/errors.hpp"

#include <carom/defs.hpp>
#include <carom/geometry.hpp>
#include <carom/joints.hpp>

#include <limits>
#include <optional>

namespace carom::detail {

// Limits that keep every product in the solver within the range of a float.
inline constexpr float least_mass = 1e-15F;
inline constexpr float greatest_mass = 1e15F;
inline constexpr float least_inertia = 1e-24F;
inline constexpr float greatest_inertia = 1e30F;
inline constexpr float greatest_angle = 1e8F;
inline constexpr float greatest_coefficient = 1e9F;       // Friction, restitution, damping, gravity scale, gear ratio.
inline constexpr std::uint32_t most_objects = 1U << 26U;  // Of bodies, of convex parts, and of joints.

class Checks {
  public:
    Checks& require(bool holds, std::string_view cause) { return holds ? *this : fail(cause); }

    Checks& within(std::string_view name, float value, float low, float high) {
        return value >= low && value <= high ? *this : out_of_range(name, value, low, high);
    }
    Checks& within(std::string_view name, std::optional<float> value, float low, float high) {
        return value ? within(name, *value, low, high) : *this;
    }

    Checks& finite(std::string_view name, float value) { return within(name, value, -largest, largest); }
    Checks& finite(std::string_view name, Vec2 v) { return finite(name, v.x).finite(name, v.y); }

    // A coordinate, a length or a speed.
    Checks& bounded(std::string_view name, std::optional<float> value) {
        return within(name, value, -max_coordinate, max_coordinate);
    }
    CAROM_INLINE Checks& bounded(std::string_view name, Vec2 v) {
        return within(name, v.x, -max_coordinate, max_coordinate).within(name, v.y, -max_coordinate, max_coordinate);
    }
    Checks& bounded(std::string_view name, const std::optional<Vec2>& v) { return v ? bounded(name, *v) : *this; }

    Checks& angle(std::string_view name, std::optional<float> value) {
        return within(name, value, -greatest_angle, greatest_angle);
    }

    Checks& damping(float linear, float angular) {
        return within("linear_damping", linear, 0, greatest_coefficient)
            .within("angular_damping", angular, 0, greatest_coefficient);
    }
    Checks& gravity_scale(float scale) {
        return within("gravity_scale", scale, -greatest_coefficient, greatest_coefficient);
    }

    template <class Enum>
    Checks& one_of(std::string_view name, Enum value, Enum last) {
        return static_cast<unsigned>(value) <= static_cast<unsigned>(last) ? *this : not_an_enumerator(name);
    }

    [[nodiscard]] bool passed() const { return cause_.empty(); }
    [[nodiscard]] const std::string& cause() const { return cause_; }

    // If something was wrong, refuses the call.
    [[nodiscard]] bool pass(const Errors& errors, std::string_view call) const {
        return passed() || errors.refuse(ErrorCode::invalid_argument, call, cause_);
    }

  private:
    static constexpr float largest = std::numeric_limits<float>::max();

    Checks& fail(std::string_view cause);
    Checks& not_an_enumerator(std::string_view name);
    Checks& out_of_range(std::string_view name, float value, float low, float high);

    std::string cause_;
};

[[nodiscard]] Checks check_def(const WorldDef& def);
[[nodiscard]] Checks check_def(const BodyDef& def);
[[nodiscard]] Checks check_def(const ShapeDef& def, const GeometryView& geometry);
// The part of that which depends on the geometry.
[[nodiscard]] Checks check_fit(const GeometryView& geometry, bool is_field, std::size_t materials);
[[nodiscard]] Checks check_def(const JointDef& def);

}  // namespace carom::detail
