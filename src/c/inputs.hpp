// Reads a call's arguments. What is wrong with one fails the current call.
#pragma once

#include "c/def_twins.hpp"
#include "c/variant_twins.hpp"

namespace carom::detail::c_api {

// Whether some release of the struct, up to this one, could have that size. The size of a pointer is the usual slip.
template <class C>
bool is_size_of(std::size_t size, std::string_view what) {
    constexpr std::size_t step = HasSize<C> ? sizeof(void*) : 1;  // So that no pointer is read by half.
    const bool is_too_short = size <= sizeof(void*);
    return require(!is_too_short && size <= sizeof(C) && size % step == 0, what, " has a size of ", size,
                   ", and here it has ", sizeof(C), " bytes: the size is not set, or is from a newer carom.h");
}

template <HasSize C>
bool is_readable(const C* given) {
    return present(given, Twin<C>::name) && is_size_of<C>(given->size, Twin<C>::name);
}

// Lays the game's struct over `whole`, which keeps the fields that are newer than the game.
template <HasSize C>
bool overlay(const C* given, C& whole) {
    if (is_readable(given)) {
        std::memcpy(&whole, given, given->size);
    }
    return ok();
}

template <HasSize C>
bool read(const C* given, CppOf<C>& cpp) {
    C whole = to_c<C>(cpp);
    if (overlay(given, whole)) {
        ToCpp{}(whole, cpp);
    }
    return ok();
}

// A struct for which null means the defaults.
template <class C>
struct OrDefaults {
    const C* given;
};

template <class C>
OrDefaults<C> or_defaults(const C* given) {
    return {given};
}

// argument() gives what the C++ call takes.

template <Number C>
C argument(C number) {
    return number;
}

template <class C>
CppOf<C> argument(C value) {
    return to_cpp(value);
}

template <HasSize C>
CppOf<C> argument(const C* given) {
    CppOf<C> cpp{};
    if constexpr (requires { cpp.index(); }) {
        if (is_readable(given)) {
            cpp = of_type<CppOf<C>>(given->type, Twin<C>::name);
        }
    }
    read(given, cpp);
    return cpp;
}

template <class C>
CppOf<C> argument(OrDefaults<C> def) {
    return def.given != nullptr ? argument(def.given) : CppOf<C>{};
}

inline Filter argument(const carom_filter* filter) {
    return present(filter, Twin<carom_filter>::name) ? to_cpp(*filter) : Filter{};
}

// For the constants that the engine does not check itself.
template <class Enum>
bool is_constant(std::int32_t value, Enum last, std::string_view name) {
    return require(value >= 0 && value <= static_cast<std::int32_t>(last), name, " is none of its constants");
}

}  // namespace carom::detail::c_api
