# The WebAssembly module behind the npm package. scripts/wasm.ts configures this under emcmake.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES CXX)

# The build is for size, because pages download it, except for the inner loops. Emscripten 3.1.6 takes -Os to mean
# no inlining at all, which would make the engine much slower.
add_compile_options(-msimd128 -fno-exceptions -fno-rtti -Os -finline-functions)
set(CAROM_UNITY_BUILD ON CACHE BOOL "")
add_subdirectory(../.. carom EXCLUDE_FROM_ALL)
set(CMAKE_UNITY_BUILD ON)

set_property(SOURCE ../../src/kernels/simd128.cpp TARGET_DIRECTORY carom APPEND PROPERTY COMPILE_OPTIONS -O3)

# No JavaScript glue: src/wasm/heap.ts instantiates the module itself, synchronously.
add_executable(binding bodies.cpp contacts.cpp feel.cpp joints.cpp queries.cpp session.cpp)
target_link_libraries(binding PRIVATE carom::carom)
target_compile_options(binding PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
target_link_options(binding PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1048576
                    -sTOTAL_STACK=262144 -sFILESYSTEM=0 -sERROR_ON_UNDEFINED_SYMBOLS=0)
set_target_properties(binding PROPERTIES SUFFIX .wasm)

# The native tests' program that prints hashes, for test/determinism.test.ts. Its output goes through WASI.
add_executable(hashes EXCLUDE_FROM_ALL ../../tests/determinism/main.cpp ../../tests/determinism/scenes.cpp)
target_link_libraries(hashes PRIVATE carom::carom)
target_link_options(hashes PRIVATE -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH)
set_target_properties(hashes PROPERTIES SUFFIX .wasm)
