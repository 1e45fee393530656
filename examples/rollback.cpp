// Rollback networking: two peers each run the whole game, and send each other nothing but their buttons.
// The link delays and reorders them. A peer guesses what has not arrived, and replays when it guessed wrong.
#include <carom/carom.hpp>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <optional>
#include <random>
#include <vector>

namespace {

using namespace carom;

constexpr std::size_t total_steps = 600;
constexpr std::size_t longest_delay = 8;  // In steps.

struct Input {
    int direction = 0;  // -1, 0 or 1.
    bool fire = false;

    friend bool operator==(Input, Input) = default;
};

struct Packet {
    std::size_t step = 0;
    Input input{};
};

/// Two players shove crates and shoot them. All of the game's state is in the world, so a snapshot holds it all.
class Game {
  public:
    Game() {
        const BodyId room = world.create_body({.type = BodyType::fixed});
        world.add_shape(room, Chain{.points = {{-12, 0}, {12, 0}, {12, 12}, {-12, 12}}, .loop = true});
        players_ = {add_box({-9, 1}, 2), add_box({9, 1}, 2)};
        for (const float x : {-3.0F, -1.0F, 1.0F, 3.0F}) {
            for (const float y : {0.5F, 1.5F, 2.5F, 3.5F, 4.5F}) {
                add_box({x, y}, 1);
            }
        }
        world.listen(scope::Tags{bullet_tag, 0},
                     {.post_solve = [this](const Contact& hit) { world.destroy(hit.a.body); }});
    }

    void step(const std::array<Input, 2>& inputs) {
        for (std::size_t player = 0; player < 2; ++player) {
            const auto direction = static_cast<float>(inputs[player].direction);
            world.apply_force(players_[player], {60 * direction, 0});
            if (inputs[player].fire && world.step_count() % 10 == 0) {
                const BodyId bullet = world.create_body({.position = world.position(players_[player]) + Vec2{0, 1.6F},
                                                         .velocity = {80 * direction, 5},
                                                         .bullet = true,
                                                         .tag = bullet_tag});
                world.add_shape(bullet, Circle{0.1F});
            }
        }
        world.step(1.0F / 60);
    }

    World world;

  private:
    static constexpr Tag bullet_tag = 1;

    BodyId add_box(Vec2 position, float size) {
        const BodyId body = world.create_body({.position = position});
        world.add_shape(body, Box{size, size});
        return body;
    }

    std::array<BodyId, 2> players_{};
};

class Peer {
  public:
    explicit Peer(std::size_t player) : player_(player) {}

    void receive(const Packet& packet) {
        received_[packet.step] = packet.input;
        if (packet.step < next_step_ && played_[packet.step][1 - player_] != packet.input) {
            next_step_ = packet.step;
        }
    }

    void press(std::size_t step, Input input) { played_[step][player_] = input; }

    /// Goes back to the earliest wrong guess, if there was one, and plays up to `end`.
    void play_until(std::size_t end) {
        if (next_step_ < game.world.step_count()) {
            game.world.restore(snapshots_[next_step_ % snapshots_.size()]);
            ++rollbacks;
        }
        for (; next_step_ < end; ++next_step_) {
            // The guess is that the other player still holds the same buttons.
            const Input guess = next_step_ > 0 ? played_[next_step_ - 1][1 - player_] : Input{};
            played_[next_step_][1 - player_] = received_[next_step_].value_or(guess);
            game.world.snapshot(snapshots_[next_step_ % snapshots_.size()]);
            game.step(played_[next_step_]);
        }
    }

    Game game;
    int rollbacks = 0;

  private:
    std::size_t player_;
    std::size_t next_step_ = 0;
    std::array<Snapshot, longest_delay + 1> snapshots_{};
    std::array<std::array<Input, 2>, total_steps> played_{};
    std::array<std::optional<Input>, total_steps> received_{};
};

/// One direction of the network. Each packet gets its own delay, so they overtake each other.
class Link {
  public:
    void send(const Packet& packet, std::size_t delay) { arrivals_[packet.step + delay].push_back(packet); }

    void deliver(std::size_t now, Peer& peer) const {
        for (const Packet& packet : arrivals_[now]) {
            peer.receive(packet);
        }
    }

  private:
    std::array<std::vector<Packet>, total_steps + longest_delay> arrivals_{};
};

}  // namespace

int main() {
    std::array<Peer, 2> peers{Peer(0), Peer(1)};
    std::array<Link, 2> link_to{};
    std::array<Input, 2> buttons{};
    std::minstd_rand random;
    Game local;  // The same match with no network, to compare with.

    for (std::size_t now = 0; now < total_steps + longest_delay; ++now) {
        if (now < total_steps) {
            for (std::size_t player = 0; player < 2; ++player) {
                if (random() % 12 == 0) {
                    buttons[player] = {static_cast<int>(random() % 3) - 1, random() % 2 == 0};
                }
                peers[player].press(now, buttons[player]);
                link_to[1 - player].send({now, buttons[player]}, 1 + random() % longest_delay);
            }
            local.step(buttons);
        }
        for (std::size_t player = 0; player < 2; ++player) {
            link_to[player].deliver(now, peers[player]);
            peers[player].play_until(std::min(now + 1, total_steps));
        }
    }

    std::printf("no network:     hash %016" PRIx64 "\n", local.world.state_hash());
    for (const Peer& peer : peers) {
        std::printf("%3d rollbacks:  hash %016" PRIx64 "\n", peer.rollbacks, peer.game.world.state_hash());
        if (const auto difference = first_difference(local.world, peer.game.world)) {
            std::printf("out of sync: %s\n", difference->message.c_str());
            return 1;
        }
    }
    return 0;
}
