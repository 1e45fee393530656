#pragma once

#include "convert.hpp"

#include <map>
#include <utility>

namespace carom::cocos {

/// Turns carom's contact events into Cocos2d-x's, and adds those that carom does not give: all the events of two
/// static bodies, and pre-solve for a pair that pushes nothing.
class Touches {
  public:
    Touches(World& world, Observer& observer);
    Touches(const Touches&) = delete;
    Touches& operator=(const Touches&) = delete;

    /// To be called after each step.
    void follow_up(const std::vector<Body*>& bodies);
    /// To be called before the shape is removed.
    void end_all(Shape& shape);

  private:
    using Key = std::pair<ShapeId, ShapeId>;

    struct Record : Touch {
        ShapeId piece_a;
        ShapeId piece_b;
        bool in_engine = false;      ///< carom has begun the pair and not yet ended it.
        std::uint64_t met_in = 0;    ///< The last step in which carom asked about it.
        bool awaits_bounce = false;  ///< It is solid, and has taken no impulse yet.
    };

    bool begin(const Contact& contact);
    bool pre_solve(Contact& contact);
    void post_solve(const Contact& contact);
    void separate(const Contact& contact);

    Record* find(ShapeId a, ShapeId b);
    Record& add(ShapeId a, ShapeId b);
    void announce(Record& record);
    void close(Record& record);
    void describe(Record& record, const Contact& contact) const;
    /// Describes the pair from where its pieces are now. False if they have parted.
    bool look_at(Record& record) const;
    void review(Record& record);
    void find_static_pairs(const Shape& shape);
    bool may_report(const Shape& a, const Shape& b) const;
    static void bounce(const Record& record);

    World& world_;
    Observer& observer_;
    std::map<Key, Record> records_;
    std::uint64_t step_ = 1;
};

}  // namespace carom::cocos
