cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

find_package(carom 1 REQUIRED COMPONENTS ${COMPONENTS})

add_executable(game ../game.cpp)
target_link_libraries(game PRIVATE carom::carom)

if(carom_import_FOUND)
    add_executable(level ../level.cpp)
    target_link_libraries(level PRIVATE carom::import)
endif()
