// Listeners come, go and are rolled back by the hundred. Just the pairs that one of them names must report.
#include "random_worlds.hpp"

#include <set>

namespace carom::test {
namespace {

using Pairs = std::set<std::pair<Tag, Tag>>;

constexpr int sensors = 40;

/// What a listener names, by the sensors' tags. A `b` of -1 is any.
struct Wish {
    ListenerId id{};
    int a = 0;
    int b = -1;
    int owner = -1;
    bool names_bodies = false;
    bool destroyed = false;
};

/// Sensors that all overlap, each with its own tag, group and category.
class Party {
  public:
    explicit Party(bool restore_listeners)
        : world(strict_world({.gravity = {}, .restore_listeners = restore_listeners})) {
        for (int i = 0; i < sensors; ++i) {
            const Filter filter{.category = category(i), .group = i + 1};
            bodies_.push_back(add(world, {.tag = tag(i)}, Circle{1}, {.filter = filter, .sensor = true}));
        }
    }

    void listen(Dice& dice) {
        // So few pairs that many are named twice.
        const int a = dice.below(sensors - 1);
        const int kind = dice.below(20);
        const Wish wish{.a = a,
                        .b = kind < 2 ? -1 : a + 1,
                        .owner = dice.one_in(2) ? dice.below(sensors) : -1,
                        .names_bodies = kind % 3 == 0};
        const Scope scope = kind == 0       ? Scope(scope::Body{body(a)})
                            : kind == 1     ? Scope(scope::Group{a + 1})
                            : kind % 3 == 0 ? Scope(scope::Bodies{body(a), body(a + 1)})
                            : kind % 3 == 1 ? Scope(scope::Tags{tag(a + 1), tag(a)})
                                            : Scope(scope::Layers{category(a), category(a + 1)});
        if (is_alive(wish)) {
            wishes.push_back(wish);
            wishes.back().id = world.listen(scope, {.owner = wish.owner < 0 ? BodyId{} : body(wish.owner)});
        }
    }

    void destroy_a_listener(Dice& dice) {
        Wish& wish = wishes[static_cast<std::size_t>(dice.below(static_cast<int>(wishes.size())))];
        EXPECT_EQ(world.destroy(wish.id), is_alive(wish));
        wish.destroyed = wish.destroyed || is_alive(wish);
    }

    [[nodiscard]] bool is_alive(const Wish& wish) const {
        return !wish.destroyed && is_there(wish.owner) &&
               (!wish.names_bodies || (is_there(wish.a) && is_there(wish.b)));
    }

    [[nodiscard]] Pairs named() const {
        Pairs pairs;
        for (const Wish& wish : wishes) {
            for (int other = 0; other < sensors && is_alive(wish) && is_there(wish.a); ++other) {
                if (other != wish.a && is_there(other) && (wish.b < 0 || wish.b == other)) {
                    pairs.insert(std::minmax(tag(wish.a), tag(other)));
                }
            }
        }
        return pairs;
    }

    /// A listener outlives its owner by a step.
    void settle() {
        for (const Event& event : run(world, 2)) {
            const std::pair<Tag, Tag> pair = std::minmax(event.contact.a.tag, event.contact.b.tag);
            EXPECT_TRUE(event.type == EventType::begin ? begun.insert(pair).second : begun.erase(pair) == 1);
        }
    }

    [[nodiscard]] BodyId body(int sensor) const { return bodies_[static_cast<std::size_t>(sensor)]; }

    World world;
    std::vector<Wish> wishes;
    Pairs begun;

  private:
    static Tag tag(int sensor) { return static_cast<Tag>(sensor); }
    static Categories category(int sensor) { return Categories{1} << static_cast<unsigned>(sensor); }
    [[nodiscard]] bool is_there(int sensor) const { return sensor < 0 || world.exists(body(sensor)); }

    std::vector<BodyId> bodies_;
};

void play(Party& party, Dice& dice) {
    for (int added = 1 + dice.below(dice.one_in(8) ? 100 : 4); added > 0; --added) {
        party.listen(dice);
    }
    for (int removed = dice.below(dice.one_in(8) ? 400 : 20); removed > 0 && !party.wishes.empty(); --removed) {
        party.destroy_a_listener(dice);
    }
    if (dice.one_in(4)) {
        party.world.destroy(party.body(dice.below(sensors)));
    }
    party.settle();
}

void play_and_go_back(Party& party, Dice& dice) {
    Snapshot saved;
    party.world.snapshot(saved);
    const std::vector<Wish> wishes = party.wishes;
    const Pairs begun = party.begun;
    play(party, dice);
    // Only those that the snapshot holds can come back with their owners.
    for (std::size_t i = wishes.size(); i < party.wishes.size(); ++i) {
        party.wishes[i].destroyed = !party.is_alive(party.wishes[i]);
    }
    party.world.restore(saved);
    party.begun = begun;
    if (party.world.def().restore_listeners) {
        party.wishes = wishes;
    }
    party.settle();
}

TEST(ListenerChurn, JustThePairsThatAreNamedReport) {
    for (int seed = 0; seed < repeats(8, 2); ++seed) {
        Dice dice(static_cast<std::uint64_t>(seed));
        Party party(seed % 2 == 0);
        for (int frame = 0; frame < 60; ++frame) {
            dice.one_in(2) ? play(party, dice) : play_and_go_back(party, dice);
            ASSERT_EQ(party.begun, party.named()) << "seed " << seed << ", frame " << frame;
        }
    }
}

}  // namespace
}  // namespace carom::test
