// A small platformer, in pixels with y down, that plays itself. It prints what happens, and fails if the hero does
// not finish the level.
//
//                                                              o  shelf (one-way)
//                 o                 o                        ======        []  <- crate, to be shot
//   hero    __  /  \__                                                               flag
//   ###########  hill  \~~~~~~~   <== ferry ==>   >>>>>>>>>> ##########################
//     tiles   (concave)   chain                    conveyor            tiles
#include <carom/carom.hpp>

#include <cstdio>
#include <set>
#include <string>

using namespace carom;

namespace {

constexpr float tile = 32;
constexpr float run_speed = 200;
constexpr float jump_speed = 480;
constexpr Vec2 gravity{0, 1000};

enum : Tag { hero_tag = 1, coin_tag, flag_tag, bullet_tag, crate_tag };

struct Input {
    float direction = 0;
    bool jump = false;
    bool fire = false;
};

class Game {
  public:
    Game() {
        build_level();
        hero_ = create_character(world_, Box{24, 48}, {48, -100}, {.name = "hero", .tag = hero_tag});
        listen();
    }

    void play_frame(double seconds) {
        runner_.advance(
            world_, seconds, [this](float) { steer_ferry(); }, [this](float dt) { move_hero(autopilot(), dt); });
    }

    // Where a renderer would draw the hero in this frame.
    [[nodiscard]] Vec2 drawn_position() const { return lerp(last_position_, hero_.position, runner_.blend()); }

    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] bool perfect() const { return finished_ && coins_ == 3 && visited_.size() == 6; }

  private:
    BodyId add(const std::string& name, Vec2 position, const Geometry& geometry, const ShapeDef& def = {},
               BodyType type = BodyType::fixed) {
        const BodyId body = world_.create_body({.name = name, .type = type, .position = position});
        world_.add_shape(body, geometry, def);
        return body;
    }

    void add_tiles(int first, int count, int row) {
        for (int column = first; column < first + count; ++column) {
            add("tiles", tile * Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F},
                Box{tile, tile});
        }
    }

    void build_level() {
        add_tiles(0, 10, 0);
        add("tiles", {200, -4}, Box{2 * tile, 8});  // A kerb, low enough to walk up.
        add("hill", {320, 0}, Polygon{{{0, 0}, {80, -64}, {130, -24}, {180, -24}, {220, 0}, {220, 32}, {0, 32}}});
        add("chain", {540, 0}, Chain{{{0, 0}, {40, 10}, {80, 14}, {120, 8}, {160, 0}}});
        ferry_ = add("ferry", {940, 8}, Box{96, 16}, {}, BodyType::kinematic);
        add("conveyor", {1108, 16}, Box{216, tile}, {.surface_velocity = {120, 0}});
        add_tiles(38, 22, 0);
        add("shelf", {1320, -80}, Box{160, 8}, {.one_way = Vec2{0, -1}});
        crate_ = add("crate", {1700, -32}, Box{tile, 2 * tile}, {.tag = crate_tag}, BodyType::dynamic);
        add("flag", {1850, -48}, Box{4, 96}, {.sensor = true, .tag = flag_tag});
        for (const Vec2 position : {Vec2{400, -96}, Vec2{850, -30}, Vec2{1370, -110}}) {
            add("coin", position, Circle{8}, {.sensor = true, .tag = coin_tag});
        }
    }

    void listen() {
        world_.listen(scope::Tags{hero_tag, coin_tag}, {.begin = [this](const Contact& contact) {
                          world_.destroy(contact.b.body);
                          say("takes coin " + std::to_string(++coins_));
                          return false;
                      }});
        world_.listen(scope::Tags{bullet_tag, crate_tag}, {.begin = [this](const Contact& contact) {
                          world_.destroy(contact.a.body);
                          world_.destroy(contact.b.body);
                          say("shoots the crate");
                          return false;
                      }});
        world_.listen(scope::Tags{hero_tag, flag_tag}, {.begin = [this](const Contact&) {
                          finished_ = true;
                          say("reaches the flag");
                          return false;
                      }});
    }

    // It crosses the pit in two seconds, and waits for one at each side.
    void steer_ferry() {
        if (world_.step_count() % 180 == 0) {
            world_.drive_to(ferry_, {world_.step_count() % 360 == 0 ? 750.0F : 950.0F, 8}, 0, 2);
        }
    }

    // Stands in for a player, looking at the level through queries.
    [[nodiscard]] Input autopilot() const {
        const QueryFilter level{.ignore = hero_.body};
        const Vec2 at = hero_.position;
        const bool floor_ahead = world_.cast_shape(Box{8, 2}, {at + Vec2{20, -20}}, {0, 200}, level).has_value();
        const std::optional<CastHit> overhead = world_.cast_ray(at, at - Vec2{0, 80}, level);
        const std::optional<CastHit> in_sight = world_.cast_ray(at, at + Vec2{200, 0}, level);
        return {.direction = floor_ahead ? 1.0F : 0.0F,
                .jump = overhead && world_.def(overhead->shape).one_way,
                .fire = in_sight && in_sight->body == crate_};
    }

    void move_hero(const Input& input, float dt) {
        last_position_ = hero_.position;
        hero_.velocity.x = input.direction * run_speed;
        if (input.jump && hero_.ground) {
            hero_.velocity.y = -jump_speed;
            say("jumps");
        }
        hero_.velocity += dt * gravity;
        move_character(world_, hero_, dt);

        if (hero_.ground) {
            const std::string name = world_.def(hero_.ground.body).name;
            if (visited_.insert(name).second) {
                say("stands on the " + name);
            }
        }
        if (input.fire && !world_.exists(bullet_)) {
            bullet_ =
                world_.create_body({.position = hero_.position + Vec2{30, 0}, .velocity = {6000, 0}, .bullet = true});
            world_.add_shape(bullet_, Circle{2}, {.tag = bullet_tag});
        }
    }

    void say(const std::string& what) const {
        std::printf("%5.2f s  x = %4.0f  the hero %s\n", static_cast<double>(world_.step_count()) * runner_.dt,
                    static_cast<double>(hero_.position.x), what.c_str());
    }

    World world_{{.gravity = gravity, .units_per_meter = tile}};
    Runner runner_;
    Character hero_;
    Vec2 last_position_;
    BodyId ferry_;
    BodyId crate_;
    BodyId bullet_;
    std::set<std::string> visited_;
    int coins_ = 0;
    bool finished_ = false;
};

}  // namespace

int main() {
    constexpr int frame_rate = 144;
    Game game;
    for (int frame = 0; frame < 30 * frame_rate && !game.finished(); ++frame) {
        game.play_frame(1.0 / frame_rate);
    }
    if (!game.perfect()) {
        const Vec2 end = game.drawn_position();
        std::fprintf(stderr, "The hero missed part of the level, and ended at (%g, %g).\n", static_cast<double>(end.x),
                     static_cast<double>(end.y));
        return 1;
    }
    std::puts("Level complete.");
}
