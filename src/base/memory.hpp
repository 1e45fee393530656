// The engine's containers and owners, which get their memory from the game's allocator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace carom::detail {

// Fails as operator new does.
[[nodiscard]] void* allocate(std::size_t bytes, std::size_t alignment);
void release(void* block, std::size_t bytes, std::size_t alignment) noexcept;

template <class T, std::size_t least_alignment = 1>
struct EngineAllocator {
    using value_type = T;

    template <class Other>
    struct rebind {  // NOLINT(readability-identifier-naming): the standard's name.
        using other = EngineAllocator<Other, least_alignment>;
    };

    EngineAllocator() = default;
    template <class Other>
    EngineAllocator(const EngineAllocator<Other, least_alignment>& /*other*/) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(detail::allocate(count * sizeof(T), std::max(alignof(T), least_alignment)));
    }
    void deallocate(T* items, std::size_t count) noexcept {
        release(items, count * sizeof(T), std::max(alignof(T), least_alignment));
    }
    // NOLINTEND(bugprone-sizeof-expression)

    friend bool operator==(const EngineAllocator& /*a*/, const EngineAllocator& /*b*/) { return true; }
};

template <class T>
using Vector = std::vector<T, EngineAllocator<T>>;

using String = std::basic_string<char, std::char_traits<char>, EngineAllocator<char>>;

template <class Key, class Value>
using Map = std::map<Key, Value, std::less<>, EngineAllocator<std::pair<const Key, Value>>>;

template <class Key, class Value>
using HashMap =
    std::unordered_map<Key, Value, std::hash<Key>, std::equal_to<>, EngineAllocator<std::pair<const Key, Value>>>;

template <class Key, class Order = std::less<>>
using Set = std::set<Key, Order, EngineAllocator<Key>>;

template <class T>
struct Destroy {
    void operator()(T* object) const noexcept {
        object->~T();
        release(object, sizeof(T), alignof(T));
    }
};

template <class T>
using Owned = std::unique_ptr<T, Destroy<T>>;

template <class T, class... Arguments>
[[nodiscard]] Owned<T> make_owned(Arguments&&... arguments) {
    const auto give_back = [](void* block) { release(block, sizeof(T), alignof(T)); };
    std::unique_ptr<void, decltype(give_back)> block(allocate(sizeof(T), alignof(T)), give_back);
    Owned<T> object(::new (block.get()) T(std::forward<Arguments>(arguments)...));
    static_cast<void>(block.release());
    return object;
}

template <class T, class... Arguments>
[[nodiscard]] std::shared_ptr<T> make_counted(Arguments&&... arguments) {
    return std::allocate_shared<T>(EngineAllocator<std::remove_const_t<T>>(), std::forward<Arguments>(arguments)...);
}

// The base of a class that a public header holds in a plain std::unique_ptr.
struct EngineAllocated {
    static constexpr std::size_t alignment = 64;

    // NOLINTNEXTLINE(misc-new-delete-overloads): an unsized delete would be chosen over the sized one.
    static void* operator new(std::size_t bytes) { return allocate(bytes, alignment); }
    static void operator delete(void* block, std::size_t bytes) noexcept { release(block, bytes, alignment); }
};

}  // namespace carom::detail
