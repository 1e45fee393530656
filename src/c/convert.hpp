// Between a C value and its C++ twin, either way.
#pragma once

#include "c/call.hpp"

#include <concepts>
#include <cstring>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

namespace carom::detail::c_api {

// For each C struct: its twin `Cpp`, and `fields`, which hands every pair of fields to a ToCpp or a ToC. One that the
// game passes by pointer also has its `name`, and may have `connect` for pointers, which go only from C.
template <class C>
struct Twin;

template <class C>
using CppOf = typename Twin<C>::Cpp;

template <class C>
concept Number = std::is_arithmetic_v<C> || std::is_enum_v<C>;

template <class C>
concept CId = std::same_as<decltype(C::value), std::uint64_t>;

template <class C>
concept HasSize = std::same_as<decltype(C::size), std::size_t>;

struct ToCpp {
    template <class C, class Cpp>
    void operator()(const C& c, Cpp& cpp) const {
        if constexpr (Number<C>) {
            cpp = static_cast<Cpp>(c);
        } else if constexpr (CId<C>) {
            cpp = {static_cast<std::uint32_t>(c.value), static_cast<std::uint32_t>(c.value >> 32U)};
        } else {
            Twin<C>::fields(*this, c, cpp);
            if constexpr (requires { Twin<C>::connect(c, cpp); }) {
                Twin<C>::connect(c, cpp);
            }
        }
    }

    template <class C, class Cpp>
    void optional(bool has, const C& c, std::optional<Cpp>& cpp) const {
        if (has) {
            (*this)(c, cpp.emplace());
        } else {
            cpp.reset();
        }
    }
    // The field is optional only for other types of joint.
    void optional(bool /*has*/, const auto& c, auto& cpp) const { (*this)(c, cpp); }

    void name(const char* c, std::string& cpp) const {
        if (c != nullptr) {
            cpp = c;
        }
    }

    // A null array of the length that the twin has, as ToC leaves it, changes nothing.
    template <class C, class Cpp>
    void array(std::string_view field, const C* items, std::size_t count, std::vector<Cpp>& cpp) const {
        constexpr std::size_t most_items = std::size_t{1} << 26U;
        if ((items != nullptr || count != cpp.size()) && is_array(items, count, field) &&
            require(count <= most_items, field, " has a length of ", count, ", and the limit is ", most_items)) {
            cpp.resize(count);
            for (std::size_t i = 0; i < count; ++i) {
                (*this)(items[i], cpp[i]);
            }
        }
    }

    // The variant was given its type beforehand, by of_type().
    void type(std::int32_t /*c*/, const auto& /*variant*/) const {}
};

// Writes into a C value that is all zeros.
struct ToC {
    template <class C, class Cpp>
    void operator()(C& c, const Cpp& cpp) const {
        if constexpr (Number<C>) {
            c = static_cast<C>(cpp);
        } else if constexpr (CId<C>) {
            c.value = cpp ? std::uint64_t{cpp.generation} << 32U | cpp.index : 0;
        } else {
            Twin<C>::fields(*this, c, cpp);
        }
    }

    template <class C, class Cpp>
    void optional(bool& has, C& c, const std::optional<Cpp>& cpp) const {
        has = cpp.has_value();
        (*this)(c, cpp.value_or(Cpp{}));  // So that a game that sets the flag finds the defaults.
    }
    void optional(bool& has, auto& c, const auto& cpp) const {
        has = true;
        (*this)(c, cpp);
    }

    // Names and arrays have calls of their own, which fill the game's buffers.
    void name(const char* /*c*/, const std::string& /*cpp*/) const {}
    void array(std::string_view /*field*/, const void* /*items*/, std::size_t& count, const auto& cpp) const {
        count = cpp.size();
    }

    void type(std::int32_t& c, const auto& variant) const { c = static_cast<std::int32_t>(variant.index()); }
};

template <class C>
[[nodiscard]] CppOf<C> to_cpp(const C& c) {
    CppOf<C> cpp{};
    ToCpp{}(c, cpp);
    return cpp;
}

// Padding is zeroed too, so that equal values have equal bytes.
template <class C, class Cpp>
void fill(C& c, const Cpp& cpp) {
    if constexpr (std::same_as<C, Cpp>) {
        std::memcpy(&c, &cpp, sizeof c);
    } else {
        std::memset(&c, 0, sizeof c);
        ToC{}(c, cpp);
    }
}

template <class C, class Cpp>
[[nodiscard]] C to_c(const Cpp& cpp) {
    C c;
    fill(c, cpp);
    return c;
}

// The alternative with that index, at its defaults.
template <class Variant, std::size_t index = 0>
[[nodiscard]] Variant of_type(std::int32_t type, std::string_view owner) {
    if constexpr (index == std::variant_size_v<Variant>) {
        require(false, "there is no such type of ", owner);
        return {};
    } else {
        return type == std::int32_t{index} ? Variant(std::in_place_index<index>)
                                           : of_type<Variant, index + 1>(type, owner);
    }
}

}  // namespace carom::detail::c_api
