#include "world/query/search.hpp"

#include "world/contacts/materials.hpp"

namespace carom::detail {

bool Search::sees(std::uint32_t part) const {
    if (!filter_.sensors && (state_.catalog->parts[part].traits & part_trait::sensor) != 0) {
        return false;
    }
    if (filter_.ignore && filter_.ignore == state_.body_id(state_.body_of(part))) {
        return false;
    }
    const auto& [other, rest] = state_.catalog->filters[part];
    const bool any_category = filter_.category == all_categories;
    bool passes = any_category && filter_.mask == all_categories;
    if (filter_.group != 0 && filter_.group == rest.group) {
        passes = filter_.group > 0;
    } else if (!passes) {
        passes = (filter_.mask & other.category) != 0 && (any_category || (filter_.category & other.mask) != 0);
    }
    return passes && (!filter_.accept || filter_.accept(state_.shape_id(shape(part))));
}

bool Search::passes(std::uint32_t part, bool starts_in_it, Vec2 normal) const {
    return filter_.one_way && state_.is_one_way(part) && (starts_in_it || !blocks_from(state_, part, normal));
}

}  // namespace carom::detail
