cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

find_package(carom 1 REQUIRED)

add_executable(game ../kill_zone.c)
target_link_libraries(game PRIVATE carom::carom)
