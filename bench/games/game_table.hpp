// The time of games' whole frames.
#pragma once

#include "games/games.hpp"
#include "run.hpp"

namespace carom::bench {

/// Plays the games on one thread, and prints their table.
void report_games(std::span<const NamedGame> games, Settings settings);

}  // namespace carom::bench
