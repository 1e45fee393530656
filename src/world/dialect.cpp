#include "world/dialect.hpp"

#include "world/engine.hpp"

namespace carom::detail {

void set_backing(World& world, bool is_felt) { Engine::of(world).feels_backing = is_felt; }

}  // namespace carom::detail
