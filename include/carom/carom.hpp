/// @file
/// Everything in the engine. Scene files are a separate target: see <carom/scene.hpp>.
#pragma once

#include <carom/character.hpp>
#include <carom/debug_draw.hpp>
#include <carom/memory.hpp>
#include <carom/runner.hpp>
#include <carom/snapshot.hpp>
#include <carom/world.hpp>
