// Small tools for describing scenes and games.
#pragma once

#include "workload.hpp"

#include <random>

namespace carom::bench {

inline float real(int value) { return static_cast<float>(value); }

inline Vec2 polar(float radius, float angle) { return rotate(Rotation::from_angle(angle), {radius, 0}); }

/// The standard library's distributions differ between its makers; its generators do not.
class Dice {
  public:
    explicit Dice(unsigned seed) : generator_(seed) {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(generator_() >> 8U) / 0x1p24F;
    }
    int among(int low, int high) {
        return low + static_cast<int>(generator_() % static_cast<unsigned>(high - low + 1));
    }
    Vec2 inside(Vec2 low, Vec2 high) { return {between(low.x, high.x), between(low.y, high.y)}; }

  private:
    std::mt19937 generator_;
};

inline Shape box(float width, float height, Vec2 offset = {}) {
    return {.geometry = Box{width, height}, .offset = offset};
}

}  // namespace carom::bench
