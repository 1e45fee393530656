# What to build. By itself carom builds its libraries and command; inside another project, only the engine.
include(CMakeDependentOption)

option(CAROM_BUILD_SCENE "Build carom::scene, which reads and writes scene files" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CAROM_BUILD_IMPORT "Build carom::import, which reads level editors' files"
                       ${PROJECT_IS_TOP_LEVEL} CAROM_BUILD_SCENE OFF)
cmake_dependent_option(CAROM_BUILD_COMMAND "Build the carom command" ${PROJECT_IS_TOP_LEVEL} CAROM_BUILD_SCENE OFF)
option(CAROM_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})

option(CAROM_BUILD_TESTS "Build the tests" OFF)
option(CAROM_BUILD_EXAMPLES "Build the examples" ${CAROM_BUILD_TESTS})
option(CAROM_BUILD_BENCH "Build the benchmark against Box2D" OFF)
option(CAROM_BUILD_FUZZERS "Build the libFuzzer programs (needs clang)" OFF)
if(CAROM_BUILD_TESTS OR CAROM_BUILD_BENCH)
    set(carom_built_once OFF)
else()
    set(carom_built_once ON)
endif()
option(CAROM_UNITY_BUILD "Compile many files as one: much quicker from scratch, slower after an edit" ${carom_built_once})
option(CAROM_WARNINGS_AS_ERRORS "Stop at the first compiler warning" OFF)
set(CAROM_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")

if(BUILD_SHARED_LIBS AND (CAROM_BUILD_FUZZERS OR (CAROM_BUILD_TESTS AND NOT CMAKE_CROSSCOMPILING)))
    message(FATAL_ERROR "The tests and fuzzers reach the engine's internals, so they need BUILD_SHARED_LIBS off. "
                        "They link shared libraries of their own.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel" FORCE)
endif()
