// World's calls for filters, layers and groups.
#include "world/edit/bodies.hpp"
#include "world/edit/edit.hpp"
#include "world/edit/shapes.hpp"
#include "world/model/ignored.hpp"
#include "world/runtime/checks.hpp"

namespace carom {
namespace {

// Takes the lowest free category that is not in `reserved`, and returns its bit's number, or 64 if there is none.
std::size_t take_category(detail::Engine& engine, Categories reserved, std::string_view call) {
    const auto bit = static_cast<std::size_t>(std::countr_one(engine.state.catalog->taken_categories | reserved));
    if (bit == 64) {
        engine.errors.refuse(ErrorCode::limit_reached, call, "all 64 categories are taken");
    } else {
        engine.state.catalog.edit().taken_categories |= Categories{1} << bit;
    }
    return bit;
}

Categories category_at(std::size_t bit) { return bit < 64 ? Categories{1} << bit : 0; }

}  // namespace

Filter World::filter(ShapeId shape) const {
    return engine_->check(shape, "filter") ? engine_->state.catalog->shapes[shape.index].def.filter : Filter{};
}

bool World::set_filter(ShapeId shape, const Filter& filter) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(shape, "set_filter")) {
        return false;
    }
    detail::StoredShapeDef changed = engine_->state.catalog->shapes[shape.index].def;
    if (std::exchange(changed.filter, filter) != filter) {
        detail::redefine_shape(*engine_, shape.index, changed);
    }
    return true;
}

bool World::set_filter(BodyId body, const Filter& filter) {
    const detail::Edit edit(*engine_);
    if (!engine_->check(body, "set_filter")) {
        return false;
    }
    detail::for_each_shape(engine_->state, body.index,
                           [&](std::uint32_t shape) { set_filter(engine_->state.shape_id(shape), filter); });
    return true;
}

bool World::set_ignored(BodyId a, BodyId b, bool ignored) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "set_ignored";
    if (!engine_->check(a, call) || !engine_->check(b, call) ||
        !detail::Checks().require(a != b, "a body always ignores itself").pass(engine_->errors, call)) {
        return false;
    }
    detail::set_ignored(*engine_, a.index, b.index, ignored);
    return true;
}

std::vector<BodyId> World::ignored(BodyId body) const {
    std::vector<BodyId> others;
    if (engine_->check(body, "ignored")) {
        for (const std::uint32_t other : detail::ignored_by(*engine_->state.catalog, body.index)) {
            others.push_back(engine_->state.body_id(other));
        }
    }
    return others;
}

Categories World::layer(std::string_view name) {
    const detail::Edit edit(*engine_);
    if (name.empty()) {
        engine_->errors.refuse(ErrorCode::invalid_argument, "layer", "the name is empty");
        return 0;
    }
    const auto& names = engine_->state.catalog->layer_names;
    if (const auto found = std::find(names.begin(), names.end(), name); found != names.end()) {
        return category_at(static_cast<std::size_t>(found - names.begin()));
    }
    const std::size_t bit = take_category(*engine_, 0, "layer");
    if (category_at(bit) != 0) {
        auto& named = engine_->state.catalog.edit().layer_names;
        named.resize(std::max(named.size(), bit + 1));
        named[bit] = name;
    }
    return category_at(bit);
}

std::vector<std::string> World::layer_names() const {
    const auto& names = engine_->state.catalog->layer_names;
    return {names.begin(), names.end()};
}

Categories World::next_category() {
    const detail::Edit edit(*engine_);
    return category_at(take_category(*engine_, Filter{}.category, "next_category"));
}

std::int32_t World::next_group(GroupKind kind) {
    const detail::Edit edit(*engine_);
    const detail::Catalog& catalog = *engine_->state.catalog;
    const std::int64_t group =
        kind == GroupKind::colliding ? std::int64_t{catalog.highest_group} + 1 : std::int64_t{catalog.lowest_group} - 1;
    if (group > std::numeric_limits<std::int32_t>::max() || group < std::numeric_limits<std::int32_t>::min()) {
        engine_->errors.refuse(ErrorCode::limit_reached, "next_group", "no group of that sign is left");
        return 0;
    }
    detail::note_group(engine_->state.catalog.edit(), static_cast<std::int32_t>(group));
    return static_cast<std::int32_t>(group);
}

}  // namespace carom
