cmake_minimum_required(VERSION 3.6)
project(game LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 11)
add_subdirectory(stand_in)

find_package(carom 1 REQUIRED)
carom_replace_cocos2dx_physics(cocos2d_stand_in)

add_executable(game game.cpp)
target_link_libraries(game cocos2d_stand_in)
