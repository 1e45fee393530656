// Takes the place of libc++'s search for a prime, so that pages need not download it. Any count of buckets is correct,
// and the engine's one hash table, of listeners to a pair of bodies, stays empty here.
#include <unordered_map>

_LIBCPP_BEGIN_NAMESPACE_STD

size_t __next_prime(size_t least) { return least | 1U; }

_LIBCPP_END_NAMESPACE_STD
