#include "world/model/ignored.hpp"

namespace carom::detail {

Indices ignored_by(const Catalog& catalog, std::uint32_t body) {
    return is_lean ? Indices() : catalog.bodies[body].ignored;
}

bool is_ignored(const Catalog& catalog, std::uint32_t a, std::uint32_t b) {
    const Indices others = ignored_by(catalog, a);
    return std::binary_search(others.begin(), others.end(), b);
}

void note_ignored(State& state, std::uint32_t a, std::uint32_t b, bool ignored) {
    for (const auto& [body, other] : {std::pair(a, b), std::pair(b, a)}) {
        Vector<std::uint32_t>& others = state.catalog.edit().bodies[body].ignored;
        const auto place = std::lower_bound(others.begin(), others.end(), other);
        ignored ? others.insert(place, other) : others.erase(place);
        ignored ? ++state.nodes.edit(body).mutes : --state.nodes.edit(body).mutes;
    }
}

}  // namespace carom::detail
