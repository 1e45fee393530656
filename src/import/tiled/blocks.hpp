// Joins full cells of the same kind into rectangles, so that a large level has few shapes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace carom::importing::tiled {

struct Block {
    std::int64_t column = 0;
    std::int64_t row = 0;
    std::int64_t columns = 1;
    std::int64_t rows = 1;
    std::size_t kind = 0;
    bool stacks = true;  // May join the block above it.
};

// Takes blocks of one row each, in any order. Joins them along rows, then those of equal span down the columns.
[[nodiscard]] std::vector<Block> join_blocks(std::vector<Block> runs);

// Appends a block of one row, or lengthens the last one if it goes on from there.
void append_run(std::vector<Block>& runs, const Block& run);

}  // namespace carom::importing::tiled
