#include "games/games.hpp"

#include <array>

namespace carom::bench {

std::span<const NamedGame> standard_games() {
    static constexpr std::array<NamedGame, 27> all{{
        {"shooter_30", shooter_game, 30, 600, {}},
        {"shooter_150", shooter_game, 150, 600, {}},
        {"shooter_600", shooter_game, 600, 600, {}},
        {"towers_50", towers_game, 50, 900},
        {"towers_200", towers_game, 200, 900},
        {"towers_500", towers_game, 500, 900},
        {"hill_car_1", hill_car_game, 1, 1200},
        {"hill_car_4", hill_car_game, 4, 1200},
        {"hill_car_16", hill_car_game, 16, 1200},
        {"pinball_1", pinball_game, 1, 1200},
        {"pinball_4", pinball_game, 4, 1200},
        {"pinball_16", pinball_game, 16, 1200},
        {"swing_1", ropes_game, 1, 600},
        {"swing_6", ropes_game, 6, 600},
        {"swing_40", ropes_game, 40, 600},
        {"crossing_1", bridges_game, 1, 600},
        {"crossing_6", bridges_game, 6, 600},
        {"crossing_40", bridges_game, 40, 600},
        {"brawl_1", ragdolls_game, 1, 600},
        {"brawl_5", ragdolls_game, 5, 600},
        {"brawl_30", ragdolls_game, 30, 600},
        {"platformer_5000", platformer_game, 5000, 900},
        {"platformer_20000", platformer_game, 20000, 900},
        {"platformer_80000", platformer_game, 80000, 900},
        {"rollback_1000", rollback_game, 1000, 240},
        {"rollback_5000", rollback_game, 5000, 240},
        {"rollback_20000", rollback_game, 20000, 240},
    }};
    return all;
}

}  // namespace carom::bench
