#include "world/query/search.hpp"

#include <cmath>
#include <string>

namespace carom::detail {

bool check_query_vector(const Engine& engine, std::string_view call, std::string_view name, Vec2 vector) {
    return (std::abs(vector.x) <= max_shape_size && std::abs(vector.y) <= max_shape_size) ||
           engine.refuse(ErrorCode::invalid_argument, call, std::string(name) + " must be finite and within 1e9");
}

bool cook_query_shape(const Engine& engine, std::string_view call, const Geometry& geometry, const Transform& at,
                      CookedShape& out) {
    if (!check_query_vector(engine, call, "the position", at.position)) {
        return false;
    }
    const Vec2 heading{at.rotation.cos, at.rotation.sin};
    if (!(std::abs(dot(heading, heading) - 1) <= 1e-3F)) {
        return engine.refuse(ErrorCode::invalid_argument, call, "the rotation must be the cosine and sine of an angle");
    }
    const std::optional<std::string> cause = cook(geometry, {}, out);
    return !cause || engine.refuse(ErrorCode::invalid_argument, call, *cause);
}

bool Search::sees(std::uint32_t part) const {
    if (!filter_.sensors && (engine_.catalog().parts[part].traits & part_trait::sensor) != 0) {
        return false;
    }
    if (filter_.ignore && filter_.ignore == engine_.body_id(engine_.body_of(part))) {
        return false;
    }
    const Filter& other = engine_.shape_of(part).def.filter;
    const bool any_category = filter_.category == all_categories;
    bool passes = any_category && filter_.mask == all_categories;
    if (filter_.group != 0 && filter_.group == other.group) {
        passes = filter_.group > 0;
    } else if (!passes) {
        passes = (filter_.mask & other.category) != 0 && (any_category || (filter_.category & other.mask) != 0);
    }
    return passes && (!filter_.accept || filter_.accept(engine_.shape_id(shape(part))));
}

}  // namespace carom::detail
