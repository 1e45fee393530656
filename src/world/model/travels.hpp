// How each awake body moved in this step. It is no part of the state: the solver writes it before anything reads it.
#pragma once

#include "base/growth.hpp"
#include "base/record_array.hpp"
#include "solver/records.hpp"

namespace carom::detail {

class Travels {
  public:
    Travel& operator[](std::uint32_t body) { return travels_[body]; }
    const Travel& operator[](std::uint32_t body) const { return travels_[body]; }

    // The body was put where it is, and has no path to sweep.
    void reset(std::uint32_t body, const Motion& motion) { room_for(body + 1)[body] = {motion.center, {}}; }

    Travel* room_for(std::size_t bodies) {
        if (bodies > travels_.size()) {
            extend(bodies - travels_.size(), travels_);
        }
        return travels_.data();
    }

  private:
    RecordArray<Travel> travels_;
};

}  // namespace carom::detail
