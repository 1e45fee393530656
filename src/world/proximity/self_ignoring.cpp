#include "world/proximity/self_ignoring.hpp"

#include "world/model/pair_status.hpp"

namespace carom::detail {
namespace {

constexpr std::size_t sample_size = 32;

bool filter_alike(const PartFilter& a, const PartFilter& b) {
    return a.collision.category == b.collision.category && a.collision.mask == b.collision.mask &&
           a.other.contact_test == b.other.contact_test && a.other.group == b.other.group;
}

}  // namespace

void SelfIgnoring::update(const State& state, Indices parts) {
    const std::uint64_t revision = state.space.awake_parts.revision() + state.catalog->filter_changes.count();
    if (updated_at_ == revision) {
        return;
    }
    const Vector<PartFilter>& filters = state.catalog->filters;
    const std::span<const PartFilter> chosen = choose(filters, parts);
    members_.clear();
    others_.clear();
    for (const std::uint32_t part : parts) {
        const bool belongs = std::any_of(chosen.begin(), chosen.end(),
                                         [&](const PartFilter& filter) { return filter_alike(filter, filters[part]); });
        (belongs ? members_ : others_).push_back(part);
    }
    updated_at_ = revision;
}

// From a sample of the filters, the commonest first. The choice changes the cost of a search, and never what it finds.
std::span<const PartFilter> SelfIgnoring::choose(std::span<const PartFilter> filters, Indices parts) {
    std::array<std::pair<std::size_t, const PartFilter*>, sample_size> counted{};
    auto end = counted.begin();
    for (std::size_t i = 0; i < std::min(sample_size, parts.size()); ++i) {
        // Steps of the golden ratio, which keep clear of any pattern in the order of creation.
        const std::uint64_t place = std::uint64_t{static_cast<std::uint32_t>(i * 0x9E3779B9U)} * parts.size() >> 32U;
        const PartFilter& filter = filters[parts[static_cast<std::size_t>(place)]];
        if (ignore_each_other(filter, filter)) {
            const auto found = std::find_if(counted.begin(), end,
                                            [&](const auto& seen) { return filter_alike(*seen.second, filter); });
            *found = {found->first + 1, &filter};
            end += found == end ? 1 : 0;
        }
    }
    std::sort(counted.begin(), end, std::greater());

    chosen_.clear();
    for (const auto& entry : std::span(counted.begin(), end)) {
        if (std::all_of(chosen_.begin(), chosen_.end(),
                        [&](const PartFilter& other) { return ignore_each_other(*entry.second, other); })) {
            chosen_.push_back(*entry.second);
        }
    }
    return chosen_;
}

}  // namespace carom::detail
