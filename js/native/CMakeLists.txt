# The WebAssembly module behind the npm package. scripts/wasm.ts configures this under emcmake.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES CXX)

# The build is for size, because pages download it. Emscripten 3.1.6 takes -Os to mean
# no inlining at all, which would make the engine much slower.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -fno-exceptions -fno-rtti -Os -finline-functions -flto)
add_link_options(-Oz -flto)
set(CAROM_UNITY_BUILD ON CACHE BOOL "")
add_subdirectory(../.. carom EXCLUDE_FROM_ALL)
set(CMAKE_UNITY_BUILD ON)

# The kernels have vectors of their own. With those that clang 14 adds, the joint solver gives wrong results.
# Less inlining keeps its six forms of joint from each having a copy of every row's arithmetic.
set_property(SOURCE ../../src/kernels/simd128.cpp TARGET_DIRECTORY carom APPEND PROPERTY COMPILE_OPTIONS
             -Os -fno-lto -fno-vectorize -fno-slp-vectorize -mllvm -inlinehint-threshold=60)

# A step spends little time in these folders.
foreach(folder api base continuous dynamics edit geometry graph mechanism model query rules runtime snapshot world)
    set_property(SOURCE ${CMAKE_BINARY_DIR}/carom/src/CMakeFiles/carom.dir/Unity/unity_${folder}_cxx.cxx
                 TARGET_DIRECTORY carom PROPERTY COMPILE_OPTIONS -Oz)
endforeach()

# On their own, the sources that open files stay out of the module, and so does the start-up code of the library for that.
file(GLOB_RECURSE file_access ../../src/*/files.cpp)
set_property(SOURCE ${file_access} TARGET_DIRECTORY carom PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# No JavaScript glue: src/wasm/module.ts instantiates the module itself.
add_executable(binding bodies.cpp constraints.cpp contact_laws.cpp exports.cpp flight.cpp held.cpp joints.cpp
               session.cpp snapshots.cpp touches.cpp)
set_property(SOURCE exports.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE joints.cpp snapshots.cpp PROPERTY COMPILE_OPTIONS -Oz)
target_include_directories(binding PRIVATE ../build/generated)
target_link_libraries(binding PRIVATE carom::carom)
target_compile_options(binding PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
target_link_options(binding PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1048576
                    -sTOTAL_STACK=262144 -sFILESYSTEM=0 -sMALLOC=emmalloc
                    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set_target_properties(binding PROPERTIES SUFFIX .wasm)

# The native tests' program that prints hashes, for test/determinism.test.ts. Its output goes through WASI.
add_executable(hashes EXCLUDE_FROM_ALL ../../tests/determinism/main.cpp ../../tests/determinism/scenes.cpp)
target_link_libraries(hashes PRIVATE carom::carom)
target_link_options(hashes PRIVATE -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH)
set_target_properties(hashes PROPERTIES SUFFIX .wasm)
