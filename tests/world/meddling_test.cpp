// Callbacks that change the world at random, from inside the step.
#include "random_worlds.hpp"

#include <set>
#include <thread>

namespace carom::test {
namespace {

/// Checks that each pair's begins and separates alternate.
class Ledger {
  public:
    void begin(const Contact& contact) {
        EXPECT_TRUE(open_.insert(std::minmax(contact.a.shape, contact.b.shape)).second) << "a second begin";
        ++begins_;
    }

    void solve(const Contact& contact) const {
        EXPECT_TRUE(open_.contains(std::minmax(contact.a.shape, contact.b.shape))) << "solved outside a contact";
    }

    void separate(const Contact& contact) {
        EXPECT_EQ(open_.erase(std::minmax(contact.a.shape, contact.b.shape)), 1U) << "a separate with no begin";
    }

    void expect_settled() const {
        EXPECT_EQ(open_.size(), 0U) << "begins with no separate";
        EXPECT_GT(begins_, 100);
    }

    ContactListener listener() {
        return {.begin = [this](const Contact& contact) { return begin(contact), true; },
                .pre_solve = [this](Contact& contact) { return solve(contact), true; },
                .post_solve = [this](const Contact& contact) { solve(contact); },
                .separate = [this](const Contact& contact) { separate(contact); }};
    }

  private:
    std::set<std::pair<ShapeId, ShapeId>> open_;
    int begins_ = 0;
};

class Meddler {
  public:
    Meddler(std::uint64_t seed, int threads)
        : world_(strict_world({.threads = threads, .adaptive_threads = false})), dice_(seed) {
        add_busy_scene(world_, 120, reports_all);
        world_.listen(scope::AllContacts{}, first_.listener());
        world_.listen(scope::AllContacts{}, meddling_listener());
        world_.listen(scope::AllContacts{}, last_.listener());
        world_.listen_for_breaks([this](const JointBreak& broken) { meddle(broken.b); });
    }

    Record play(int steps) {
        for (int i = 0; i < steps && !::testing::Test::HasFailure(); ++i) {
            spawn(dice_.vector(10) + Vec2{0, 12});
            step();
        }
        meddling_ = false;
        for (const BodyId body : world_.bodies()) {
            world_.destroy(body);
        }
        step();
        first_.expect_settled();
        last_.expect_settled();
        polled_.expect_settled();
        EXPECT_EQ(world_.statistics().pairs + world_.statistics().shapes + world_.statistics().joints, 0U);
        return record_;
    }

  private:
    /// Once is enough, since the other thread counts must give the same record.
    void validate() const {
        if (world_.def().threads == 1) {
            EXPECT_TRUE(is_valid(world_));
        }
    }

    void step() {
        world_.step(dt);
        validate();
        record_.add_step(world_);
        for (const Event& event : world_.events()) {
            if (event.type == EventType::begin) {
                polled_.begin(event.contact);
            } else if (event.type == EventType::separate) {
                polled_.separate(event.contact);
            }
        }
    }

    ContactListener meddling_listener() {
        return {.begin =
                    [this](const Contact& contact) {
                        EXPECT_TRUE(world_.exists(contact.a.shape) && world_.exists(contact.b.shape));
                        return hear(contact, 5);
                    },
                .pre_solve = [this](Contact& contact) { return hear(contact, 60); },
                .post_solve = [this](const Contact& contact) { hear(contact, 60); },
                .separate = [this](const Contact& contact) { hear(contact, 5); }};
    }

    /// Returns whether to accept the contact.
    bool hear(const Contact& contact, int odds) {
        EXPECT_EQ(std::this_thread::get_id(), thread_);
        record_.add(contact);
        if (dice_.one_in(odds)) {
            meddle(dice_.pick(std::array{contact.a.body, contact.b.body, dice_.pick(world_.bodies())}));
        }
        return !dice_.one_in(3 * odds);
    }

    void spawn(Vec2 place) {
        const Geometry geometry = random_convex(dice_, 1);
        const BodyDef def{
            .position = place, .velocity = dice_.vector(dice_.one_in(5) ? 90 : 3), .bullet = dice_.one_in(3)};
        record_.add(add(world_, def, geometry, {.filter = reports_all, .sensor = dice_.one_in(12)}));
    }

    void meddle(BodyId body) {
        if (!meddling_ || !world_.exists(body) || (world_.type(body) == BodyType::fixed && !dice_.one_in(20))) {
            return;
        }
        if (dice_.one_in(2)) {
            add_or_remove(body);
        } else {
            change(body);
        }
        validate();
    }

    void add_or_remove(BodyId body) {
        const BodyId other = dice_.pick(world_.bodies());
        const int choice = dice_.below(9);
        if (choice < 2) {
            world_.destroy(body);
        } else if (choice == 2) {
            spawn(dice_.vector(10) + Vec2{0, 11});
        } else if (choice == 3) {
            world_.add_shape(body, Circle{0.3F}, {.offset = dice_.vector(0.5F), .filter = reports_all});
        } else if (choice == 4) {
            world_.destroy(dice_.pick(world_.shapes(body)));
        } else if (choice == 5 && other != body) {
            const Joint joint = dice_.pick(every_joint(world_.position(body)));
            world_.create_joint(other, body, joint, {.collide = dice_.one_in(2), .break_force = 100});
        } else if (choice == 6) {
            world_.destroy(dice_.pick(world_.joints()));
        } else if (choice == 7) {
            listeners_.push_back(world_.listen(scope::Body{body}, meddling_listener()));
        } else {
            world_.destroy(dice_.pick(listeners_));
        }
    }

    void change(BodyId body) {
        const ShapeId shape = dice_.pick(world_.shapes(body));
        const int choice = dice_.below(8);
        if (choice < 2) {
            world_.set_filter(body, {1 + dice_.bits() % 3, 1 + dice_.bits() % 3, dice_.below(3) - 1, dice_.bits() % 4});
        } else if (choice == 2) {
            world_.set_enabled(body, !world_.is_enabled(body));
        } else if (choice == 3) {
            world_.set_type(body, static_cast<BodyType>(std::min(dice_.below(8), 2)));
        } else if (choice == 4) {
            world_.teleport(body, dice_.vector(5) + Vec2{0, 6}, 0);
        } else if (choice == 5) {
            world_.set_awake(body, dice_.one_in(2));
        } else if (choice == 6 && shape) {
            world_.set_geometry(shape, random_convex(dice_, 1));
        } else {
            record_.add(world_.contacts(body).size());
            record_.add(world_.overlap_point(world_.position(body)).size());
        }
    }

    World world_;
    Dice dice_;
    Record record_;
    Ledger first_;
    Ledger last_;
    Ledger polled_;
    std::vector<ListenerId> listeners_;
    std::thread::id thread_ = std::this_thread::get_id();
    bool meddling_ = true;
};

TEST(Meddling, EveryBeginGetsOneSeparateInTheSameOrderOnAnyThreadCount) {
    for (std::uint64_t seed = 1; seed <= repeats(12, 3) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_EQ(Meddler(seed, 1).play(150), Meddler(seed, 4).play(150));
    }
}

TEST(Meddling, ABodySwitchedOffAndOnBetweenBeginsGetsNoSeparateWithoutOne) {
    World world = strict_world(weightless);
    std::vector<BodyId> bodies;
    for (const float x : {0.0F, 0.0F, 5.0F, 5.0F, 10.0F, 10.0F}) {
        bodies.push_back(add(world, {.position = {x, 0}}, Box{1, 1}, {.filter = reports_all, .sensor = true}));
    }
    // The first pair's begin switches the second pair off before its turn, and the third's switches it on again.
    world.listen(scope::AllContacts{}, {.begin = [&](const Contact& contact) {
                     return world.set_enabled(bodies[2], contact.a.body != bodies[0]);
                 }});
    std::vector<Event> events = run(world, 2);
    for (const BodyId body : bodies) {
        world.destroy(body);
    }
    EXPECT_EQ(story(events) + ", " + story(run(world, 1)), "begin begin begin, separate separate separate");
}

}  // namespace
}  // namespace carom::test
