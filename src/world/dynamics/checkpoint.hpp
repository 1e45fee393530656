// A copy of all that a solve writes, so that it can be taken back.
#pragma once

#include "base/memory.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

class Checkpoint {
  public:
    void take(State& state) {
        for_each_array(state, [](auto& records, auto& copies, auto for_each_index) {
            copies.clear();
            for_each_index([&](std::uint32_t index) { copies.push_back(records[index]); });
        });
    }

    // Trades the copies for the state's own records. The constraint graph must be as it was when they were taken.
    void swap(State& state) {
        for_each_array(state, [](auto& records, auto& copies, auto for_each_index) {
            auto copy = copies.begin();
            for_each_index([&](std::uint32_t index) { std::swap(edit(records, index), *copy++); });
        });
    }

    // The same, if the state's own records are not wanted again.
    void put_back(State& state) {
        for_each_array(state, [](auto& records, auto& copies, auto for_each_index) {
            auto copy = copies.begin();
            for_each_index([&](std::uint32_t index) { edit(records, index) = *copy++; });
        });
    }

  private:
    static auto& edit(auto& records, std::uint32_t index) { return records.edit(index); }
    static PairStatus& edit(Vector<PairStatus>& statuses, std::uint32_t pair) { return statuses[pair]; }

    template <class Visit>
    void for_each_array(State& state, Visit visit) {
        const auto solved_pairs = [&](auto each) { state.pairs.active.for_each_shared(state.pairs.linked, each); };
        visit(state.motions, motions_, [&](auto each) { state.awake_bodies.for_each(each); });
        visit(state.loads, loads_, [&](auto each) { state.awake_joints.for_each(each); });
        visit(state.pairs.manifolds, manifolds_, solved_pairs);
        visit(state.pairs.statuses, statuses_, solved_pairs);
    }

    Vector<Motion> motions_;
    Vector<JointLoad> loads_;
    Vector<Manifold> manifolds_;
    Vector<PairStatus> statuses_;
};

}  // namespace carom::detail
