# The engine. Each folder may include only those before it: base, simd, geometry, broadphase, solver, collision,
# kernels, world, snapshot.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS
     base/*.cpp geometry/*.cpp broadphase/*.cpp solver/*.cpp kernels/*.cpp world/*.cpp snapshot/*.cpp kit/*.cpp
     c/*.cpp)
add_library(carom ${engine_sources})
add_library(carom::carom ALIAS carom)
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(carom PRIVATE CAROM_VERSION="${PROJECT_VERSION}")

# A fused multiply-add rounds differently. That flag is public because the headers have inline arithmetic.
if(NOT MSVC)
    target_compile_options(carom PUBLIC -ffp-contract=off PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
else()
    if(CMAKE_CXX_COMPILER_ID STREQUAL MSVC AND MSVC_VERSION LESS 1930)
        message(FATAL_ERROR "carom needs Visual Studio 2022 or later: before it, /fp:precise fuses multiply-adds.")
    endif()
    # CMake's MSVC is set for clang-cl too, whose /fp:precise allows fusing. A game may use the other compiler.
    set(unfused $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_options(carom PUBLIC ${unfused} PRIVATE /fp:precise)
endif()

# g++ stops inlining once a file has grown by 40%, and a step is mostly small functions. These save 2% of a game's frame.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_compile_options(carom PRIVATE
                           "$<$<CONFIG:Release>:--param=inline-unit-growth=200;--param=max-inline-insns-auto=40>")
endif()

if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(carom PRIVATE Threads::Threads)
endif()

include(kernels/kernels.cmake)
