// Where a call puts its answer. Each place is checked before the engine is called, and written only after it agreed.
#pragma once

#include "c/inputs.hpp"

#include <algorithm>
#include <span>

namespace carom::detail::c_api {

struct Nowhere {
    [[nodiscard]] static bool check() { return true; }
};

// One value that never grows, or the first `size` bytes of a struct that does.
template <class C>
struct One {
    C* place;
    std::size_t size = sizeof(C);

    [[nodiscard]] bool check() const { return present(place, "the pointer for the answer") && has_good_size(); }
    [[nodiscard]] bool has_good_size() const { return size == sizeof(C) || is_size_of<C>(size, "the answer"); }

    void write(const auto& cpp) const { write_item(0, cpp); }

    void write_item(std::size_t index, const auto& cpp) const {
        C whole;
        fill(whole, cpp);
        if constexpr (HasSize<C>) {
            whole.size = size;
        }
        std::memcpy(reinterpret_cast<std::byte*>(place) + index * size, &whole, size);
    }
};

template <class C>
One<C> one(C* place, std::size_t size = sizeof(C)) {
    return {place, size};
}

// The id of something new, which the game may not want.
template <CId C>
struct NewId {
    C* place;

    [[nodiscard]] bool check() const {
        write(CppOf<C>{});
        return true;
    }
    void write(CppOf<C> id) const {
        if (place != nullptr) {
            fill(*place, id);
        }
    }
};

template <CId C>
NewId<C> new_id(C* place) {
    return {place};
}

// The game's array, and where it wants the length of the whole answer.
struct Room {
    const void* items;
    std::size_t capacity;
    std::size_t* count;

    [[nodiscard]] bool check() const {
        return is_array(items, capacity, "the array for the answer") && present(count, "the pointer for the length");
    }
    // Text needs more room than its length.
    void report(std::size_t length, std::size_t needed) const {
        *count = length;
        if (items != nullptr && needed > capacity) {
            Call::current().fail(CAROM_ERROR_SHORT_BUFFER, "the answer needs a capacity of ", needed, ", not ",
                                 capacity);
        }
    }
};

template <class C>
struct List {
    One<C> first;
    Room room;

    [[nodiscard]] bool check() const { return room.check() && first.has_good_size(); }

    void write(const auto& all) const { write(all, all.size()); }
    // `start` need hold no more than fits.
    void write(const auto& start, std::size_t length) const {
        for (std::size_t i = 0; i < std::min(length, room.capacity); ++i) {
            first.write_item(i, start[i]);
        }
        room.report(length, length);
    }

    // Through one of the engine's reads into a buffer, which allocates only if the answer is long.
    void write_from(auto read_into) const {
        std::array<CppOf<C>, 32> few;
        const std::size_t length = read_into(std::span<CppOf<C>>(few));
        if (const std::size_t wanted = std::min(length, room.capacity); ok() && wanted > few.size()) {
            Vector<CppOf<C>> many(wanted);
            write(many, std::min(read_into(std::span<CppOf<C>>(many)), length));
        } else if (ok()) {
            write(few, length);
        }
    }
};

template <class C>
List<C> list(C* items, std::size_t size, std::size_t capacity, std::size_t* count) {
    return {{items, size}, {items, capacity, count}};
}

template <class C>
List<C> list(C* items, std::size_t capacity, std::size_t* count) {
    return list(items, sizeof(C), capacity, count);
}

struct Text {
    char* text;
    std::size_t capacity;
    std::size_t* length;

    [[nodiscard]] Room room() const { return {text, capacity, length}; }
    [[nodiscard]] bool check() const { return room().check(); }
    void write(std::string_view all) const {
        copy_text(all, text, capacity);
        room().report(all.size(), all.size() + 1);
    }
};

// For an answer with two members.
template <class First, class Second>
struct Both {
    First first;
    Second second;

    [[nodiscard]] bool check() const { return first.check() && second.check(); }
    void write(const auto& answer) const {
        const auto& [a, b] = answer;
        first.write(a);
        second.write(b);
    }
};

}  // namespace carom::detail::c_api
