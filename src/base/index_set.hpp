// Sets of small integers that are walked in order, which is where the engine's repeatable order comes from.
#pragma once

#include "base/memory.hpp"
#include "base/platform.hpp"
#include "base/revision.hpp"

#include <bit>
#include <cstdint>
#include <span>

namespace carom::detail {

using Indices = std::span<const std::uint32_t>;

template <class Visit>
void for_each_bit(std::uint64_t bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) {
        visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
}

// A bit per index, and a second level with a bit per word, so that a sparse set is quick to walk.
class IndexSet {
  public:
    IndexSet() = default;
    IndexSet(const IndexSet&) = default;
    IndexSet(IndexSet&&) = default;
    ~IndexSet() = default;

    // Costs what the two hold, however high their indices once went.
    IndexSet& operator=(const IndexSet& other) {
        if (this != &other) {
            clear();
            words_.resize(other.words_.size());
            summary_ = other.summary_;
            for_each_word([&](std::uint32_t at) { words_[at] = other.words_[at]; });
            size_ = other.size_;
        }
        return *this;
    }

    [[nodiscard]] CAROM_INLINE bool contains(std::uint32_t index) const { return (word(index / 64) & bit(index)) != 0; }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::uint64_t word(std::uint32_t at) const { return at < words_.size() ? words_[at] : 0; }
    // Rises whenever the members change.
    [[nodiscard]] std::uint64_t revision() const { return revision_.count(); }

    void insert(std::uint32_t index) {
        const std::uint32_t at = index / 64;
        if (at >= words_.size()) {
            summary_.resize(at / 64 + 1);
            words_.resize(summary_.size() * 64);
        }
        if ((words_[at] & bit(index)) != 0) {
            return;
        }
        ++size_;
        revision_.bump();
        words_[at] |= bit(index);
        summary_[at / 64] |= bit(at);
    }

    void erase(std::uint32_t index) {
        if (!contains(index)) {
            return;
        }
        const std::uint32_t at = index / 64;
        --size_;
        revision_.bump();
        words_[at] &= ~bit(index);
        if (words_[at] == 0) {
            summary_[at / 64] &= ~bit(at);
        }
    }

    void assign(std::uint32_t index, bool present) { present ? insert(index) : erase(index); }

    void clear() {
        for_each_word([&](std::uint32_t at) { words_[at] = 0; });
        summary_.assign(summary_.size(), 0);
        size_ = 0;
        revision_.bump();
    }

    // The set must not be empty.
    [[nodiscard]] std::uint32_t lowest() const {
        std::uint32_t high = 0;
        while (summary_[high] == 0) {
            ++high;
        }
        const std::uint32_t at = high * 64 + static_cast<std::uint32_t>(std::countr_zero(summary_[high]));
        return at * 64 + static_cast<std::uint32_t>(std::countr_zero(words_[at]));
    }

    template <class Visit>
    void for_each_word(Visit&& visit) const {
        for (std::uint32_t high = 0; high < summary_.size(); ++high) {
            for_each_bit(summary_[high], [&](std::uint32_t low) { visit(high * 64 + low); });
        }
    }

    template <class Visit>
    void for_each(Visit&& visit) const {
        for_each_shared(*this, visit);
    }

    // Visits the indices that are in `other` too.
    template <class Visit>
    void for_each_shared(const IndexSet& other, Visit&& visit) const {
        for_each_word([&](std::uint32_t at) {
            for_each_bit(words_[at] & other.word(at), [&](std::uint32_t low) { visit(at * 64 + low); });
        });
    }

    template <class Visit>
    void for_each_not_in(const IndexSet& other, Visit&& visit) const {
        for_each_word([&](std::uint32_t at) {
            for_each_bit(words_[at] & ~other.word(at), [&](std::uint32_t low) { visit(at * 64 + low); });
        });
    }

    void list(Vector<std::uint32_t>& out) const {
        out.resize(size_);
        std::uint32_t* next = out.data();
        for_each([&](std::uint32_t index) { *next++ = index; });
    }

  private:
    static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << (index % 64); }

    Vector<std::uint64_t> words_;
    Vector<std::uint64_t> summary_;
    std::uint32_t size_ = 0;
    Revision revision_;
};

// Hands out the lowest unused index, so arrays stay dense and what comes next depends only on what is in use.
// Index 0 is never handed out: it means "none", and its record is what idle lanes read.
class IndexPool {
  public:
    std::uint32_t acquire() {
        if (free_.empty()) {
            return end_++;
        }
        const std::uint32_t index = free_.lowest();
        free_.erase(index);
        return index;
    }

    void release(std::uint32_t index) { free_.insert(index); }

    [[nodiscard]] bool in_use(std::uint32_t index) const {
        return index != 0 && index < end_ && !free_.contains(index);
    }
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] std::uint32_t size() const { return end_ - 1 - free_.size(); }

    template <class Visit>
    void for_each(Visit&& visit) const {
        for (std::uint32_t index = 1; index < end_; ++index) {
            if (!free_.contains(index)) {
                visit(index);
            }
        }
    }

  private:
    IndexSet free_;
    std::uint32_t end_ = 1;
};

}  // namespace carom::detail
