// A long region, cut into strips that lie side by side on a sheet: rows for a level, and columns for a tower.
#pragma once

#include <carom/debug_draw.hpp>

#include "render/camera.hpp"

namespace carom::app {

class Strips {
  public:
    // The sheet's height comes near to `tallness` times its width.
    Strips(const Bounds& region, double tallness);

    // In world units, from the origin.
    [[nodiscard]] Bounds sheet() const;

    // The camera is fitted to the sheet.
    void draw(const Camera& camera, int header, const World& world, DebugDrawOptions options,
              DebugCanvas& pixels) const;

  private:
    Bounds region_;
    bool rows_;
    int count_ = 1;
    Vec2 size_;  // Of one strip.
};

}  // namespace carom::app
