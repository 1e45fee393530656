# The WebAssembly module behind the npm package. scripts/wasm.ts configures this under emcmake.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES CXX)

# The kernels have vectors of their own. With those that clang 14 adds, the joint solver gives wrong results.
# Each -O turns them on again, so these follow it.
set(as_written -fno-vectorize -fno-slp-vectorize -fno-unroll-loops)

# The build is for size, because pages download it. Emscripten 3.1.6 takes -Os to mean
# no inlining at all, which would make the engine much slower.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext -fno-exceptions -fno-rtti
                    -Os -finline-functions ${as_written} -flto --include=${CMAKE_CURRENT_SOURCE_DIR}/small_sort.hpp)
add_link_options(-Oz -flto -Wl,-mllvm,-vectorize-loops=false,-mllvm,-vectorize-slp=false
                 # Only small functions are merged into their one caller, since a first call compiles a whole function.
                 # The inliner gives such a function a bonus of 15,000.
                 -Wl,-mllvm,-inline-threshold=-14600
                 # Binaryen would merge a whole step into one function, which gzips badly and is slow to compile.
                 -sBINARYEN_EXTRA_PASSES=--converge,--one-caller-inline-max-function-size=20,--always-inline-max-function-size=10)
add_compile_definitions(CAROM_LEAN)
set(CAROM_UNITY_BUILD ON CACHE BOOL "")
set(CAROM_UNIT_PER_FOLDER ON)
add_subdirectory(../.. carom EXCLUDE_FROM_ALL)
set(CMAKE_UNITY_BUILD ON)

# Less inlining keeps the six forms of joint from each having a copy of every row's arithmetic.
set_property(SOURCE ../../src/kernels/simd128.cpp TARGET_DIRECTORY carom APPEND PROPERTY COMPILE_OPTIONS
             -Os ${as_written} -fno-lto -mllvm -inlinehint-threshold=90)

function(optimise_folders level)
    foreach(folder ${ARGN})
        set_property(SOURCE ${CMAKE_BINARY_DIR}/carom/src/CMakeFiles/carom.dir/Unity/unity_${folder}_cxx.cxx
                     TARGET_DIRECTORY carom PROPERTY COMPILE_OPTIONS ${level} ${as_written})
    endforeach()
endfunction()
# A step spends little time in these.
optimise_folders(-Oz api base continuous dynamics edit footing geometry graph impacts mechanism model proximity query
                 rules runtime snapshot world)
# Every update calls these for each contact, or for each body.
optimise_folders(-O2 contacts events)
set_source_files_properties(../../src/world/api/movement.cpp ../../src/world/edit/motion.cpp TARGET_DIRECTORY carom
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-O2;${as_written}")
# Only a contact near a corner, one that bounces or rocks, or one with a mechanism needs these.
file(GLOB special_contacts ../../src/world/contacts/seam_*.cpp ../../src/world/contacts/following.cpp
     ../../src/world/contacts/lips.cpp ../../src/world/contacts/slaps.cpp ../../src/world/contacts/supports.cpp
     ../../src/solver/budget.cpp ../../src/solver/snags.cpp)
set_source_files_properties(${special_contacts} TARGET_DIRECTORY carom
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "-Oz;${as_written}")
# The package links nothing of these.
optimise_folders(-O0 c kit)

# On their own, the sources that open files or print numbers stay out of the module, and so does the C library's code
# for that. So do those that split concave polygons.
file(GLOB_RECURSE unlinked ../../src/*/files.cpp ../../src/*/number_text.cpp ../../src/*/convex_pieces.cpp
     ../../src/*/triangulate.cpp)
set_property(SOURCE ${unlinked} TARGET_DIRECTORY carom PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# No JavaScript glue: src/wasm/module.ts instantiates the module itself.
add_executable(binding bodies.cpp bucket_counts.cpp carriage.cpp constraints.cpp contact_laws.cpp exports.cpp flight.cpp
               glancing.cpp held.cpp joints.cpp number_text.cpp overlaps.cpp overshoots.cpp rebounds.cpp rolling.cpp
               session.cpp shoves.cpp snapshots.cpp swinging.cpp toppling.cpp touches.cpp whole_outlines.cpp)
set_property(SOURCE exports.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
set_property(SOURCE bodies.cpp carriage.cpp glancing.cpp held.cpp joints.cpp overshoots.cpp rebounds.cpp rolling.cpp
             shoves.cpp snapshots.cpp swinging.cpp toppling.cpp whole_outlines.cpp
             PROPERTY COMPILE_OPTIONS -Oz ${as_written})
list(JOIN as_written " " repeated)
target_compile_options(binding PRIVATE "SHELL:-O2 ${repeated}")
target_include_directories(binding PRIVATE ../build/generated ../../src)
target_link_libraries(binding PRIVATE carom::carom)
target_compile_options(binding PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
target_link_options(binding PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=1048576
                    -sTOTAL_STACK=262144 -sFILESYSTEM=0 -sMALLOC=emmalloc
                    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set_target_properties(binding PROPERTIES SUFFIX .wasm)

add_executable(unpack unpack.cpp)
target_compile_features(unpack PRIVATE cxx_std_20)
target_compile_options(unpack PRIVATE "SHELL:-O2 ${repeated}" -fno-lto)
target_link_options(unpack PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=65536
                    -sTOTAL_STACK=1024 -sMALLOC=none)
set_target_properties(unpack PROPERTIES SUFFIX .wasm)

# The native tests' program that prints hashes, for test/determinism.test.ts. Its output goes through WASI.
add_executable(hashes EXCLUDE_FROM_ALL ../../tests/determinism/main.cpp ../../tests/determinism/scenes.cpp)
target_link_libraries(hashes PRIVATE carom::carom)
target_link_options(hashes PRIVATE -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH)
set_target_properties(hashes PROPERTIES SUFFIX .wasm)
