#include "check/layer_table.hpp"

#include <bit>

#include "world/query/category_text.hpp"

namespace carom::app {
namespace {

// Bits that no shape tells apart share a row, or else one category of "all" would make 64 of them.
std::vector<Categories> distinct_layers(const Census& census) {
    std::vector<Categories> rows;
    Categories left = 0;
    for (const Kind& kind : census.kinds) {
        left |= kind.filter.category;
    }
    const Categories named = census.layers.size() < 64 ? (Categories{1} << census.layers.size()) - 1 : all_categories;
    while (left != 0) {
        const Categories bit = Categories{1} << std::countr_zero(left);
        Categories alike = (bit & named) != 0 ? bit : left;
        for (const Kind& kind : census.kinds) {
            alike &= (kind.filter.category & bit) != 0 ? kind.filter.category : ~kind.filter.category;
        }
        rows.push_back(alike);
        left &= ~alike;
    }
    return rows;
}

std::string row_name(Categories bits, const Census& census) {
    const std::string first = detail::layer_text(std::countr_zero(bits), census.layers);
    return std::has_single_bit(bits) ? first : first + "...";
}

// Two bodies for each kind, so that the engine itself can be asked about any pair.
class Specimens {
  public:
    explicit Specimens(const Census& census) : world_({.report_when = census.report_when}) {
        for (std::size_t i = 0; i < 2 * census.kinds.size(); ++i) {
            const Kind& kind = census.kinds[i / 2];
            const BodyId body = world_.create_body({.type = kind.type});
            shapes_.push_back(world_.add_shape(body, Circle{1}, {.filter = kind.filter, .sensor = kind.sensor}));
        }
    }

    [[nodiscard]] PairExplanation explain(std::size_t a, std::size_t b) const {
        return world_.explain(shapes_[2 * a], shapes_[2 * b + 1]);
    }

  private:
    World world_;
    std::vector<ShapeId> shapes_;
};

void count_in(LayerPair& pair, const PairExplanation& answer) {
    const auto merged = [&](Share before, bool holds) {
        const Share now = holds ? Share::all : Share::none;
        return !pair.can_meet || before == now ? now : Share::some;
    };
    pair = {.can_meet = true,
            .collide = merged(pair.collide, answer.collides),
            .report = merged(pair.report, answer.events)};
}

}  // namespace

LayerTable tabulate_layers(const Census& census) {
    const std::vector<Categories> rows = distinct_layers(census);
    LayerTable table{.pairs = std::vector(rows.size(), std::vector<LayerPair>(rows.size()))};
    std::vector<std::vector<std::size_t>> rows_of(census.kinds.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        table.layers.push_back(row_name(rows[row], census));
        for (std::size_t kind = 0; kind < census.kinds.size(); ++kind) {
            if ((census.kinds[kind].filter.category & rows[row]) != 0) {
                rows_of[kind].push_back(row);
            }
        }
    }
    const Specimens specimens(census);
    for (std::size_t a = 0; a < census.kinds.size(); ++a) {
        for (std::size_t b = 0; b < census.kinds.size(); ++b) {
            const Kind& first = census.kinds[a];
            const Kind& second = census.kinds[b];
            if (!can_meet(first, second) || (first.type == BodyType::fixed && second.type == BodyType::fixed)) {
                continue;
            }
            const PairExplanation answer = specimens.explain(a, b);
            for (const std::size_t row : rows_of[a]) {
                for (const std::size_t column : rows_of[b]) {
                    count_in(table.pairs[row][column], answer);
                }
            }
        }
    }
    return table;
}

}  // namespace carom::app
