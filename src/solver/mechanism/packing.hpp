// The two ways in which mechanisms fill the lanes. The solve is written once over them, and gives the same bits in
// both.
//
// What belongs to a whole mechanism, such as its error or whether it is still being solved, is kept in all its lanes.
#pragma once

#include "simd/triple.hpp"
#include "solver/mechanism/plan.hpp"

namespace carom::detail::CAROM_ISA {

// With fewer lanes, a second copy of the solve would gain too little for its size.
inline constexpr std::uint32_t bundle_size = double_width == most_in_bundle ? most_in_bundle : 1;

// One mechanism, with a joint in each lane. Its bodies are eliminated one at a time.
struct ByJoint {
    using Triple = CAROM_ISA::Triple;
    using Triples = CAROM_ISA::Triples;
    static constexpr std::uint32_t mechanisms = 1;
    static constexpr std::uint32_t joints = double_width;

    // Over each mechanism's lanes.
    CAROM_INLINE static WideDouble most(WideDouble x) { return greatest(x); }
    CAROM_INLINE static DoubleMask some(DoubleMask mask) { return any(mask) ? !DoubleMask{} : DoubleMask{}; }
    // Of what is the same in all of them.
    CAROM_INLINE static double own(WideDouble x) { return lane_of(x, 0); }

    CAROM_INLINE static DoubleMask mechanisms_from(std::uint32_t /*first*/, std::uint32_t /*count*/) {
        return !DoubleMask{};
    }
    // For a mask that is not empty.
    CAROM_INLINE static Triple where(DoubleMask /*who*/, Triple fresh, Triple /*old*/) { return fresh; }

    // `at(mechanism)` is the address of four floats, of which these take the first three.
    inline static Triple read(auto at) { return Triple::from_floats(at(0U)); }
    inline static void write(auto at, Triple value, DoubleMask /*who*/) { value.to_floats(at(0U)); }

    // `at(joint)` is the address of a triple.
    inline static DoubleQuad gather(auto at) { return gather_triples(at); }
};

// Mechanisms that are built alike, one in each lane, so that eliminating their bodies fills the lanes too.
struct ByMechanism {
    using Triple = WideTriple;
    struct Triples {
        Triple in[1];

        CAROM_INLINE Triples(WideDouble x, WideDouble y, WideDouble z) : in{Triple::of(x, y, z)} {}
    };
    static constexpr std::uint32_t mechanisms = double_width;
    static constexpr std::uint32_t joints = 1;

    CAROM_INLINE static WideDouble most(WideDouble x) { return x; }
    CAROM_INLINE static DoubleMask some(DoubleMask mask) { return mask; }
    CAROM_INLINE static WideDouble own(WideDouble x) { return x; }

    CAROM_INLINE static DoubleMask mechanisms_from(std::uint32_t first, std::uint32_t count) {
        constexpr double numbers[most_in_bundle]{0, 1, 2, 3};
        const auto lanes = load<WideDouble>(numbers);
        return (lanes >= static_cast<double>(first)) & (lanes < static_cast<double>(first + count));
    }
    CAROM_INLINE static Triple where(DoubleMask who, const Triple& fresh, const Triple& old) {
        return Triple::of(select(who, fresh[0], old[0]), select(who, fresh[1], old[1]), select(who, fresh[2], old[2]));
    }

    inline static Triple read(auto at) {
        const DoubleQuad quad = gather_doubles(at);
        return Triple::of(quad.x, quad.y, quad.z);
    }
    inline static void write(auto at, const Triple& value, DoubleMask who) {
        const CAROM_ISA::Triples each(value[0], value[1], value[2]);
        const std::uint32_t lanes = bits(who);
        each_lane<double_width>([&](std::uint32_t lane) {
            if ((lanes >> lane & 1U) != 0) {
                each.in[lane].to_floats(at(lane));
            }
        });
    }

    inline static DoubleQuad gather(auto at) { return {(*at(0U))[0], (*at(0U))[1], (*at(0U))[2], WideDouble{}}; }
};

// Calls `visit(Packing{})` with the one that suits a bundle.
inline auto with_packing(const Bundle& bundle, auto visit) {
    if constexpr (bundle_size > 1) {
        if (bundle.count > 1) {
            return visit(ByMechanism{});
        }
    }
    return visit(ByJoint{});
}

}  // namespace carom::detail::CAROM_ISA
