#include "import/tiled/blocks.hpp"
#include "import/tiled/cells.hpp"
#include "import/tiled/layers.hpp"

#include <algorithm>
#include <map>

namespace carom::importing::tiled {
namespace {

// Each becomes at least a row of some shape, so far more of them than shapes means that the limit will be passed.
constexpr std::size_t max_runs = 8 * max_shapes;

// What a global id with its flips gives, wherever on the layer it is.
struct Stamp {
    std::vector<Part> parts{};          // From the cell's anchor.
    std::optional<std::size_t> kind{};  // If it is one box that fills the cell.
    std::optional<BodyDef> own_body{};  // If it does not move with the layer.
    Point middle{};                     // Of the tile, from the anchor.
};

class TileLayer {
  public:
    explicit TileLayer(const LayerJob& job)
        : job_(job),
          grid_(job.map.grid),
          source_{job.layer.place, "layer " + in_quotes(job.layer.name)},
          layer_type_(job.physics.body_type(job.properties)) {}

    void add() {
        for (const Chunk& chunk : job_.layer.chunks) {
            for (std::int64_t i = 0; i < std::ssize(chunk.ids) && !job_.report.failed(); ++i) {
                if (const std::uint32_t id = chunk.ids[static_cast<std::size_t>(i)]; id != 0) {
                    place(stamp(id), chunk.column + i % chunk.width, chunk.row + i / chunk.width);
                }
            }
        }
        const Point cell = grid_.cell_size();
        for (const Block& block : join_blocks(std::move(runs_))) {
            const Point size{cell.x * static_cast<double>(block.columns), cell.y * static_cast<double>(block.rows)};
            Part box;
            box.def = kinds_[block.kind];
            box.source = source_;
            box.outline.size = size;
            job_.add_parts(body(), {&box, 1}, shift(grid_.anchor(block.column, block.row - 1)));
        }
    }

  private:
    BodyId body() {
        if (!body_) {
            BodyDef def = job_.physics.body(job_.properties);
            def.name = job_.body_name;
            def.position = narrow(job_.offset);
            body_ = job_.builder.add_body(def, source_);
        }
        return *body_;
    }

    void place(const Stamp& stamp, std::int64_t column, std::int64_t row) {
        if (stamp.kind) {
            // One-way platforms above each other must stay apart.
            append_run(runs_,
                       {.column = column, .row = row, .kind = *stamp.kind, .stacks = !stamp.parts[0].def.one_way});
            if (runs_.size() > max_runs) {
                job_.report.fail(source_.place, source_.label + " has more than " + std::to_string(max_runs) +
                                                    " separate runs of solid tiles");
            }
        } else if (stamp.own_body) {
            BodyDef def = *stamp.own_body;
            def.name = job_.body_name + "#" + std::to_string(column) + "," + std::to_string(row);
            def.position = narrow(job_.offset + grid_.anchor(column, row) + stamp.middle);
            job_.add_parts(job_.builder.add_body(def, source_), stamp.parts, shift(-1 * stamp.middle));
        } else if (!stamp.parts.empty()) {
            job_.add_parts(body(), stamp.parts, shift(grid_.anchor(column, row)));
        }
    }

    const Stamp& stamp(std::uint32_t global_id) {
        const auto [known, added] = stamps_.try_emplace(global_id);
        if (added) {
            const Cell cell = to_cell(global_id, job_.map.index, source_.place, job_.report);
            known->second = cell.tileset != nullptr ? make_stamp(cell) : Stamp();
        }
        if (stamps_.size() > max_shapes) {
            job_.report.fail(source_.place,
                             source_.label + " has more than " + std::to_string(max_shapes) + " different tiles");
        }
        return known->second;
    }

    Stamp make_stamp(const Cell& cell) {
        check_tile(cell, job_.report);
        const Tile* tile = cell.tileset->find(cell.id);
        const Properties own = overlay(tile != nullptr ? tile->with_class : Properties(), cell.tileset->properties);
        const std::optional<BodyType> type = job_.physics.body_type(own);
        if (!job_.makes_solid(cell, own) && (!type || job_.physics.solid(own) == false)) {
            if (layer_type_ && job_.physics.solid(own) != false) {
                job_.report.warn(
                    source_.place,
                    source_.label +
                        " has a \"bodyType\" but is not solid, so its tiles without collision shapes are left out");
            }
            return {};
        }
        const Properties properties = overlay(own, job_.properties);
        const Point size = cell.tileset->fills_cell ? grid_.cell_size() : tile_size(cell);
        const Affine to_anchor = shift({0, -size.y}) * tile_transform(cell, size, grid_);
        Stamp stamp{.parts = tile_parts(cell, properties, job_.physics, job_.report),
                    .middle = to_anchor(0.5 * tile_size(cell))};
        for (Part& part : stamp.parts) {
            part.transform = to_anchor * part.transform;
        }
        if (grid_.orientation != Orientation::orthogonal && !has_collision_shapes(cell)) {
            stamp.parts[0].outline = grid_.cell_outline();  // The boxes of such cells would overlap.
            stamp.parts[0].transform = {};
        }
        const bool layer_moves = layer_type_.value_or(BodyType::fixed) != BodyType::fixed;
        if (type && (type != BodyType::fixed || layer_moves)) {
            stamp.own_body = job_.physics.body(properties);
            return stamp;
        }
        if (layer_moves) {
            job_.physics.warn_of_body(own, "a tile without a \"bodyType\" is part of its layer's body");
        }
        if (stamp.parts.size() == 1 && fills_cell(stamp.parts[0])) {
            const auto known = std::find(kinds_.begin(), kinds_.end(), stamp.parts[0].def);
            stamp.kind = static_cast<std::size_t>(known - kinds_.begin());
            if (known == kinds_.end()) {
                kinds_.push_back(stamp.parts[0].def);
            }
        }
        return stamp;
    }

    // Sensors other than fields are never joined, so that a game can tell one coin from the next.
    [[nodiscard]] bool fills_cell(const Part& part) const {
        const auto placed = to_geometry(part.outline, part.transform);
        const Vec2 cell = narrow(grid_.cell_size());
        return grid_.orientation == Orientation::orthogonal && (!part.def.sensor || part.def.field) && placed &&
               placed->angle == 0 && placed->geometry == Geometry(Box{cell.x, cell.y}) &&
               placed->offset == Vec2{cell.x / 2, -cell.y / 2};
    }

    const LayerJob& job_;
    const Grid& grid_;
    Source source_;
    std::optional<BodyType> layer_type_;
    std::optional<BodyId> body_;
    std::map<std::uint32_t, Stamp> stamps_;
    std::vector<ShapeDef> kinds_;
    std::vector<Block> runs_;
};

}  // namespace

void add_tiles(const LayerJob& job) {
    if (job.solid != false) {
        TileLayer(job).add();
    }
}

}  // namespace carom::importing::tiled
