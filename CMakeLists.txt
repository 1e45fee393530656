cmake_minimum_required(VERSION 3.21)
project(carom VERSION 1.0.0 DESCRIPTION "A deterministic 2D rigid-body physics engine" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

option(CAROM_BUILD_TESTS "Build the tests" OFF)

add_subdirectory(src)

if(CAROM_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
