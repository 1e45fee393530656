# One GoogleTest program for each area, made of the .cpp files in the area's folder.

# GoogleTest's header takes longer to compile than most test files do, so it is compiled once.
file(CONFIGURE OUTPUT test_header.cpp CONTENT "")
add_library(carom_test_header OBJECT ${CMAKE_CURRENT_BINARY_DIR}/test_header.cpp)
target_link_libraries(carom_test_header PRIVATE carom::carom GTest::gmock)
target_precompile_headers(carom_test_header PRIVATE
    <gtest/gtest.h> <algorithm> <cmath> <filesystem> <functional> <optional> <random> <span> <variant>)

function(carom_add_test_area area)
    file(GLOB sources CONFIGURE_DEPENDS ${area}/*.cpp)
    if(NOT sources)
        return()
    endif()
    set(target carom_${area}_tests)
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_precompile_headers(${target} REUSE_FROM carom_test_header)
    gtest_discover_tests(${target} TEST_PREFIX ${area}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${area})
endfunction()

carom_add_test_area(unit carom::carom)
carom_add_test_area(world carom::carom)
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
if(TARGET carom::import)
    add_subdirectory(docs)
endif()
