#if defined(__AVX2__)
#include "simd/sets/avx2.hpp"
#define CAROM_ISA avx2
#define CAROM_LANES 8
#include "lane_cases.hpp"

bool avx2_lanes_agree() { return carom::detail::avx2::lanes_agree(); }
#endif
