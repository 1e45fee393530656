// Rows that JavaScript reads and writes in place, each with a side that only C++ sees.
#pragma once

#include <cstddef>
#include <vector>

namespace carom::js {

inline constexpr int no_row = -1;

template <class Row, class Own>
struct Table {
    std::vector<Row> rows;
    std::vector<Own> own;
    std::vector<int> unused;  // Their rows are blank.

    [[nodiscard]] int size() const { return static_cast<int>(rows.size()); }

    int add() {
        if (unused.empty()) {
            // Snapshots need `resize` anyway, and `emplace_back` would add its own code to the download.
            rows.resize(rows.size() + 1);
            own.resize(rows.size());
            return size() - 1;
        }
        const int row = unused.back();
        unused.pop_back();
        return row;
    }

    void remove(int row) {
        rows[row] = {};
        own[row] = {};
        unused.push_back(row);
    }
};

}  // namespace carom::js
