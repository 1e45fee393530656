#include "import/tiled/blocks.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace carom::importing::tiled {

void append_run(std::vector<Block>& runs, const Block& run) {
    Block* last = runs.empty() ? nullptr : &runs.back();
    if (last != nullptr && last->kind == run.kind && last->row == run.row &&
        last->column + last->columns == run.column) {
        last->columns += run.columns;
    } else {
        runs.push_back(run);
    }
}

std::vector<Block> join_blocks(std::vector<Block> runs) {
    std::stable_sort(runs.begin(), runs.end(), [](const Block& a, const Block& b) {
        return std::tie(a.row, a.column) < std::tie(b.row, b.column);
    });
    std::vector<Block> rows;
    for (const Block& run : runs) {
        append_run(rows, run);
    }
    std::vector<Block> blocks;
    std::map<std::int64_t, std::size_t> latest;  // The lowest block so far that starts in each column.
    for (const Block& run : rows) {
        const auto [slot, first] = latest.try_emplace(run.column);
        Block* above = first ? nullptr : &blocks[slot->second];
        if (above != nullptr && run.stacks && above->kind == run.kind && above->columns == run.columns &&
            above->row + above->rows == run.row) {
            ++above->rows;
        } else {
            slot->second = blocks.size();
            blocks.push_back(run);
        }
    }
    return blocks;
}

}  // namespace carom::importing::tiled
