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

if(NOT MSVC)
    # A fused multiply-add rounds differently. The flag is public because the headers have inline arithmetic.
    target_compile_options(carom PUBLIC -ffp-contract=off PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
endif()

if(NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(carom PRIVATE Threads::Threads)
endif()

include(kernels/kernels.cmake)
