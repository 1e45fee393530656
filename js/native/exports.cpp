// The module's exports, which are generated.
#define CAROM_WRITE_EXPORTS
#include "boundary.hpp"
