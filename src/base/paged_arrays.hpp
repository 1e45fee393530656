// Arrays for which a snapshot after an edit costs what was edited, in time and in memory. Any access that is not const
// counts as a change to its page.
//
// A copy holds only pages that it shares, and cannot be read: see Frozen. Copying or assigning from an array that is no
// such twin is not safe from two threads at once.
#pragma once

#include "base/frozen_pages.hpp"
#include "base/growth.hpp"
#include "base/index_set.hpp"
#include "base/lean.hpp"

namespace carom::detail {

// Makes `own` match `other`, whose items are `from`. The pages that differ are copied into `to`, unless that is null.
template <class Unit>
void match_flat(FrozenPages<Unit>& own, const FrozenPages<Unit>& other, std::span<const Unit> from, Unit* to,
                std::size_t page_size) {
    const auto items_of = [&](std::size_t page) {
        return from.subspan(page * page_size, std::min(page_size, from.size() - page * page_size));
    };
    own.match(other, items_of, [&](std::size_t page, std::span<const Unit> items) {
        if (to != nullptr) {
            std::copy(items.begin(), items.end(), to + page * page_size);
        }
    });
}

// In one run of memory, for the kernels to read.
template <class T, class Items = Vector<T>>
class FlatArray {
  public:
    explicit FlatArray(std::size_t size) { resize(size); }
    FlatArray(const FlatArray& other) : is_twin_(true) { *this = other; }
    FlatArray(FlatArray&&) noexcept = default;
    ~FlatArray() = default;

    FlatArray& operator=(const FlatArray& other) {
        if (const std::size_t wanted = other.frozen_.size(); !is_twin_ && wanted != size()) {
            make_room_to_hold(items_, wanted);
            resize(wanted);
        }
        match_flat(frozen_, other.frozen_, {reinterpret_cast<const Unit*>(other.data()), other.size() * units_in_item},
                   is_twin_ ? nullptr : reinterpret_cast<Unit*>(items_.data()), items_in_page * units_in_item);
        return *this;
    }

    operator const Items&() const { return items_; }
    [[nodiscard]] const T* data() const { return items_.data(); }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] std::size_t capacity() const { return items_.capacity(); }
    const T& operator[](std::size_t index) const { return items_[index]; }

    T& operator[](std::size_t index) {
        frozen_.touch(index);
        return items_[index];
    }
    // For a kernel that changes these items alone.
    [[nodiscard]] T* data_to_change(std::span<const std::uint32_t> indices) {
        for (const std::uint32_t index : indices) {
            frozen_.touch(index);
        }
        return items_.data();
    }
    [[nodiscard]] T* data_to_change(const IndexSet& indices) {
        static_assert(items_in_page % 64 == 0);
        indices.for_each_word([&](std::uint32_t word) { frozen_.touch(std::size_t{64} * word); });
        return items_.data();
    }

    void reserve(std::size_t count) { items_.reserve(count); }
    void resize(std::size_t count) {
        frozen_.resize(count);
        items_.resize(count);
    }
    void append(std::span<const T> more) {
        make_room(items_, more.size());
        frozen_.resize(size() + more.size());
        items_.insert(items_.end(), more.begin(), more.end());
    }

  private:
    // The lean build freezes plain records as bytes, so that one copy of the code serves them all.
    using Unit = std::conditional_t<is_lean && std::is_trivially_copyable_v<T>, std::byte, T>;
    static constexpr std::size_t units_in_item = std::is_same_v<Unit, T> ? 1 : sizeof(T);

    Items items_;
    FrozenPages<Unit> frozen_;
    bool is_twin_ = false;
};

// For what is mostly read, on any thread and through any reference. Only edit() counts as a change.
template <class T, class Items = Vector<T>>
class ReadMostlyArray : public FlatArray<T, Items> {
  public:
    using FlatArray<T, Items>::FlatArray;

    const T& operator[](std::size_t index) const { return this->data()[index]; }
    [[nodiscard]] T& edit(std::size_t index) { return FlatArray<T, Items>::operator[](index); }
};

// For large records that no kernel reads. It grows a page at a time, so it copies little and has little to spare.
template <class T>
class PagedArray {
  public:
    explicit PagedArray(std::size_t size) { grow_to(size); }
    PagedArray(const PagedArray& other) : is_twin_(true) { *this = other; }
    ~PagedArray() = default;

    PagedArray& operator=(const PagedArray& other) {
        pages_.resize(is_twin_ ? 0 : (other.size() + items_in_page - 1) / items_in_page);
        const auto items_of = [&](std::size_t page) { return std::span(other.pages_[page]); };
        frozen_.match(other.frozen_, items_of, [&](std::size_t page, std::span<const T> items) {
            if (!is_twin_) {
                pages_[page].assign(items.begin(), items.end());
            }
        });
        return *this;
    }

    [[nodiscard]] std::size_t size() const { return frozen_.size(); }
    const T& operator[](std::size_t index) const { return pages_[index / items_in_page][index % items_in_page]; }

    T& operator[](std::size_t index) {
        frozen_.touch(index);
        return pages_[index / items_in_page][index % items_in_page];
    }

    void grow_to(std::size_t wanted) {
        while (size() < wanted) {
            if (size() % items_in_page == 0) {
                pages_.emplace_back().reserve(size() == 0 ? 1 : items_in_page);
            }
            pages_.back().emplace_back();
            frozen_.resize(size() + 1);
        }
    }

  private:
    Vector<Vector<T>> pages_;
    FrozenPages<T> frozen_;
    bool is_twin_ = false;
};

}  // namespace carom::detail
