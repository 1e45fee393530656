# Builds the kernels once for each instruction set that the target might have.
function(carom_add_kernels name)
    set(source ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name}.cpp)
    target_sources(carom PRIVATE ${source})
    if(NOT MSVC)
        # Lanes need inlining to be usable at all, so they are optimised in a debug build too.
        set_source_files_properties(${source} PROPERTIES
            COMPILE_OPTIONS "-O2;${ARGN}" SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

target_sources(carom PRIVATE ${CMAKE_CURRENT_LIST_DIR}/dispatch.cpp)

if(EMSCRIPTEN)
    target_compile_options(carom PRIVATE -msimd128)
    target_compile_definitions(carom PRIVATE CAROM_KERNELS_SIMD128)
    carom_add_kernels(simd128)
    return()
endif()

carom_add_kernels(scalar)
if(MSVC)
    # It has no vector extensions, so it gets the scalar kernels: the same bits, more slowly.
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    target_compile_definitions(carom PRIVATE CAROM_KERNELS_X86)
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # GCC cannot align the Windows stack for wide registers (GCC bug 54412).
        set(unaligned_stack -Wa,-muse-unaligned-vector-move)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
        # GCC otherwise copies a struct of lanes through the stack in halves, and each load of a whole one stalls.
        set(whole_copies -mmove-max=256 -mstore-max=256)
    endif()
    carom_add_kernels(sse2)
    carom_add_kernels(avx2 -mavx2 -mbmi ${unaligned_stack} ${whole_copies})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    target_compile_definitions(carom PRIVATE CAROM_KERNELS_NEON)
    carom_add_kernels(neon)
endif()
