cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(carom GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(carom)

add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE carom::carom)

# This is also the unoptimised build of the engine, so its hashes are checked here.
enable_testing()
add_subdirectory(${carom_SOURCE_DIR}/tests/determinism determinism)
