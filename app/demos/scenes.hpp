// Each gives the text of one demo's scene.
#pragma once

#include <string>

namespace carom::app::demo {

// filtering.cpp
std::string negative_group();
std::string positive_group();
std::string masks();
std::string kill_zone();

// gallery.cpp
std::string joints();

// gameplay.cpp
std::string raft();
std::string orbit();
std::string crane();
std::string blast();
std::string pinball();

// machines.cpp
std::string car();
std::string ragdoll();
std::string bridge();

// solidity.cpp
std::string wrecking_ball();
std::string cradle();
std::string bullets();
std::string platforms();

}  // namespace carom::app::demo
