# One GoogleTest program for each area, made of the .cpp files in the area's folder.

add_library(carom_test_settings INTERFACE)
target_link_libraries(carom_test_settings INTERFACE carom::carom GTest::gmock GTest::gtest_main)
if(CAROM_SANITIZE)
    # Optimising the tests' own code takes longer than it saves.
    target_compile_options(carom_test_settings INTERFACE -O0)
elseif(NOT MSVC)
    target_compile_options(carom_test_settings INTERFACE $<$<CONFIG:Release>:-O1>)
endif()

# GoogleTest's header takes longer to compile than most test files do, so it is compiled once.
file(CONFIGURE OUTPUT test_header.cpp CONTENT "")
add_library(carom_test_header OBJECT ${CMAKE_CURRENT_BINARY_DIR}/test_header.cpp)
target_link_libraries(carom_test_header PRIVATE carom_test_settings)
target_precompile_headers(carom_test_header PRIVATE
    <gtest/gtest.h> <algorithm> <cmath> <filesystem> <functional> <optional> <random> <span> <variant>)

function(carom_add_test_program area)
    set(target carom_${area}_tests)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE carom_test_settings)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_precompile_headers(${target} REUSE_FROM carom_test_header)
    gtest_discover_tests(${target} TEST_PREFIX ${area}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${area})
endfunction()

function(carom_add_test_area area library)
    file(GLOB files CONFIGURE_DEPENDS ${area}/*.cpp)
    set(sources)
    foreach(file IN LISTS files)
        # The thread sanitizer has nothing to find in a test that starts no thread.
        file(STRINGS ${file} mentions REGEX "[Tt]hread|JobSystem|Team")
        if(mentions OR NOT CAROM_SANITIZE STREQUAL thread OR NOT file MATCHES "_test.cpp$")
            list(APPEND sources ${file})
        endif()
    endforeach()
    if(sources)
        carom_add_test_program(${area} ${sources})
        target_link_libraries(carom_${area}_tests PRIVATE ${library})
    endif()
endfunction()

carom_add_test_area(unit carom::carom)
carom_add_test_area(world carom::carom)
carom_add_test_area(c carom::carom)
include(c/calls.cmake)
carom_use_random_c_calls(carom_c_tests)
if(NOT CAROM_SANITIZE STREQUAL thread)
    add_subdirectory(cocos)
endif()
if(TARGET carom::scene)
    carom_add_test_area(scene carom::scene)
endif()
if(TARGET carom::import)
    carom_add_test_area(import carom::import)
endif()
if(TARGET carom_view_model)
    carom_add_test_area(view carom_view_model)
endif()

if(NOT TARGET carom_command)
    return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Makes a test of each test_*.py in the area's folder. The other arguments set environment variables.
function(carom_add_python_tests area)
    set(folder ${PROJECT_SOURCE_DIR}/tests/${area})
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/test_*.py)
    foreach(script IN LISTS scripts)
        cmake_path(GET script STEM module)
        add_test(NAME ${area}.${module} COMMAND Python3::Interpreter -B -m unittest -v ${module}
                 WORKING_DIRECTORY ${folder})
        set_tests_properties(${area}.${module} PROPERTIES LABELS ${area} ENVIRONMENT "${ARGN}")
    endforeach()
endfunction()

carom_add_python_tests(app CAROM=$<TARGET_FILE:carom_command>)
carom_add_python_tests(structure NM=${CMAKE_NM} CAROM_OBJECTS=$<JOIN:$<TARGET_OBJECTS:carom>,|>)
if(TARGET carom_shared)
    carom_add_python_tests(c CAROM_LIBRARY=$<TARGET_FILE:carom_shared> NM=${CMAKE_NM}
                           CAROM_OBJECTS=$<JOIN:$<TARGET_OBJECTS:carom>,|>)
endif()
if(TARGET carom::import)
    add_subdirectory(docs)
endif()
