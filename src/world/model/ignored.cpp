#include "world/model/ignored.hpp"

namespace carom::detail {

std::span<const std::pair<std::uint32_t, std::uint32_t>> ignored_by(const Catalog& catalog, std::uint32_t body) {
    const auto first = std::lower_bound(catalog.ignored.begin(), catalog.ignored.end(), std::pair(body, 0U));
    const auto end = std::lower_bound(first, catalog.ignored.end(), std::pair(body + 1, 0U));
    return {std::to_address(first), std::to_address(end)};
}

bool is_ignored(const Catalog& catalog, std::uint32_t a, std::uint32_t b) {
    return std::binary_search(catalog.ignored.begin(), catalog.ignored.end(), std::pair(a, b));
}

void note_ignored(State& state, std::uint32_t a, std::uint32_t b, bool ignored) {
    auto& entries = state.catalog.edit().ignored;
    for (const auto& entry : {std::pair(a, b), std::pair(b, a)}) {
        const auto place = std::lower_bound(entries.begin(), entries.end(), entry);
        ignored ? entries.insert(place, entry) : entries.erase(place);
        ignored ? ++state.nodes[entry.first].mutes : --state.nodes[entry.first].mutes;
    }
}

}  // namespace carom::detail
