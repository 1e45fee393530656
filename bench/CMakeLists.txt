# Box2D 3.2 is the peer. Without it the benchmark makes do with 2.4, and says so.
find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
    set(peer_source box2d_3.cpp games/box2d_stage.cpp)
else()
    find_package(box2d 2.4 CONFIG REQUIRED)
    set(peer_source box2d_2.cpp)
    message(STATUS "Box2D 3.2 was not found, so the benchmark runs against Box2D ${box2d_VERSION}")
endif()

add_executable(carom_bench
    carom.cpp ${peer_source} chart.cpp heap.cpp main.cpp measures.cpp overlap.cpp quality.cpp report.cpp run.cpp
    scene_tables.cpp workloads.cpp
    games/carom_stage.cpp games/game_table.cpp games/games.cpp games/hill_car.cpp games/pinball.cpp
    games/platformer.cpp games/puppets.cpp games/rollback.cpp games/shooter.cpp games/towers.cpp)
set_target_properties(carom_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(carom_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_bench PRIVATE carom::carom box2d::box2d)

if(CAROM_BUILD_TESTS)
    carom_add_test_program(bench quality_test.cpp overlap.cpp quality.cpp)
    target_include_directories(carom_bench_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    add_test(NAME bench.runs COMMAND carom_bench small_game snapshot --steps 60 --repeats 1 --threads 1,2)
    add_test(NAME bench.plays COMMAND carom_bench games --steps 20 --repeats 1)
    set_tests_properties(bench.runs bench.plays PROPERTIES LABELS bench)
endif()
