// Arrays whose assignment copies only the pages that differ, so that a snapshot after an edit costs what was edited.
// Any access that is not const counts as a change to its page.
#pragma once

#include "base/growth.hpp"
#include "base/memory.hpp"

#include <atomic>
#include <cstdint>
#include <span>

namespace carom::detail {

inline constexpr std::size_t items_in_page = 64;

// Two pages with one stamp hold the same items. A page has none from a change until it is next copied.
class PageStamps {
  public:
    PageStamps() = default;
    PageStamps(const PageStamps& other) : stamps_(other.stamped()) {}
    PageStamps& operator=(const PageStamps&) = delete;
    ~PageStamps() = default;

    void touch(std::size_t index) { stamps_[index / items_in_page] = none; }

    // For an array that is about to go from `old_size` items to `size`.
    void resize(std::size_t old_size, std::size_t size) {
        stamps_.resize(std::min(old_size, size) / items_in_page);
        stamps_.resize((std::max(old_size, size) + items_in_page - 1) / items_in_page, none);
    }

    // Calls `copy(page)` for those of the first `size` items' pages that differ from the other's.
    template <class Copy>
    void match(const PageStamps& other, std::size_t size, Copy copy) {
        const Vector<std::uint64_t>& wanted = other.stamped();
        stamps_.resize((size + items_in_page - 1) / items_in_page);
        for (std::size_t page = 0; page < stamps_.size(); ++page) {
            if (stamps_[page] != wanted[page]) {
                stamps_[page] = none;
                copy(page);
                stamps_[page] = wanted[page];
            }
        }
    }

  private:
    static constexpr std::uint64_t none = 0;

    // A snapshot may go to any world, so stamps are unique in the process. They decide nothing but what is copied.
    const Vector<std::uint64_t>& stamped() const {
        static std::atomic<std::uint64_t> last{none};
        for (std::uint64_t& stamp : stamps_) {
            if (stamp == none) {
                stamp = last.fetch_add(1, std::memory_order_relaxed) + 1;
            }
        }
        return stamps_;
    }

    mutable Vector<std::uint64_t> stamps_;
};

// In one run of memory, for the kernels to read.
template <class T>
class FlatArray {
  public:
    explicit FlatArray(std::size_t size) { resize(size); }
    FlatArray(const FlatArray&) = default;
    ~FlatArray() = default;

    FlatArray& operator=(const FlatArray& other) {
        if (size() != other.size()) {
            make_room(*this, other.size() - std::min(size(), other.size()));
            resize(other.size());
        }
        stamps_.match(other.stamps_, size(), [&](std::size_t page) {
            const std::size_t first = page * items_in_page;
            std::copy_n(&other.items_[first], std::min(items_in_page, size() - first), &items_[first]);
        });
        return *this;
    }

    operator const Vector<T>&() const { return items_; }
    [[nodiscard]] const T* data() const { return items_.data(); }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] std::size_t capacity() const { return items_.capacity(); }
    const T& operator[](std::size_t index) const { return items_[index]; }

    T& operator[](std::size_t index) {
        stamps_.touch(index);
        return items_[index];
    }
    // For a kernel that changes these items alone.
    [[nodiscard]] T* data_to_change(std::span<const std::uint32_t> indices) {
        for (const std::uint32_t index : indices) {
            stamps_.touch(index);
        }
        return items_.data();
    }
    void reserve(std::size_t count) { items_.reserve(count); }
    void resize(std::size_t count) {
        stamps_.resize(size(), count);
        items_.resize(count);
    }
    void append(std::span<const T> more) {
        make_room(items_, more.size());
        stamps_.resize(size(), size() + more.size());
        items_.insert(items_.end(), more.begin(), more.end());
    }

  private:
    Vector<T> items_;
    PageStamps stamps_;
};

// For large records that no kernel reads. It grows a page at a time, so it copies little and has little to spare.
template <class T>
class PagedArray {
  public:
    explicit PagedArray(std::size_t size) { grow_to(size); }
    PagedArray(const PagedArray&) = default;
    ~PagedArray() = default;

    PagedArray& operator=(const PagedArray& other) {
        if (size_ != other.size_) {
            stamps_.resize(size_, other.size_);
            pages_.resize(other.pages_.size());
            size_ = other.size_;
        }
        stamps_.match(other.stamps_, size_, [&](std::size_t page) { pages_[page] = other.pages_[page]; });
        return *this;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    const T& operator[](std::size_t index) const { return pages_[index / items_in_page][index % items_in_page]; }

    T& operator[](std::size_t index) {
        stamps_.touch(index);
        return pages_[index / items_in_page][index % items_in_page];
    }

    void grow_to(std::size_t size) {
        for (; size_ < size; ++size_) {
            stamps_.resize(size_, size_ + 1);
            if (size_ % items_in_page == 0) {
                pages_.emplace_back().reserve(size_ == 0 ? 1 : items_in_page);
            }
            pages_.back().emplace_back();
        }
    }

  private:
    Vector<Vector<T>> pages_;
    std::size_t size_ = 0;
    PageStamps stamps_;
};

}  // namespace carom::detail
