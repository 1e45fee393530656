// The physics values that custom properties give. One that makes no sense is a warning, and is ignored.
#pragma once

#include "import/tiled/properties.hpp"

#include <carom/world.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::importing::tiled {

class Physics {
  public:
    // Names of categories become layers of `world`.
    Physics(const std::vector<std::string>& solid_properties, World& world, Report& report);

    // Empty if the properties do not say. A field counts as solid.
    [[nodiscard]] std::optional<bool> solid(const Properties& properties) const;
    [[nodiscard]] std::optional<BodyType> body_type(const Properties& properties) const;

    [[nodiscard]] BodyDef body(const Properties& properties) const;
    [[nodiscard]] ShapeDef shape(const Properties& properties) const;

    // For properties in a place where they have no effect: those of a body, or all that bear on physics.
    void warn_of_body(const Properties& properties, std::string_view why) const;
    void warn_of_any(const Properties& properties, Place owner, const std::string& why) const;

  private:
    std::vector<std::string> solid_keys_{"solid"};
    World& world_;
    Report& report_;
};

}  // namespace carom::importing::tiled
