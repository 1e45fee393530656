# Every instruction set's file is compiled, and the preprocessor empties those that are for other processors.
# Only avx2.cpp needs flags of its own.
include(CheckCXXSourceCompiles)

function(carom_avx2_flags result)
    if(APPLE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
        # One command may compile for several processors.
        set(${result} "-Xarch_x86_64 -mavx2 -Xarch_x86_64 -mbmi -Wno-unused-command-line-argument" PARENT_SCOPE)
        return()
    endif()
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/src)
    check_cxx_source_compiles("#include \"base/platform.hpp\"\n#ifndef CAROM_X86\n#error\n#endif" CAROM_TARGET_IS_X86)
    if(NOT CAROM_TARGET_IS_X86)
        set(flags "")
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL MSVC)
        set(flags /arch:AVX2)
    else()
        set(flags "-mavx2 -mbmi")
        if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND WIN32)
            # GCC cannot align the Windows stack for wide registers (GCC bug 54412).
            string(APPEND flags " -Wa,-muse-unaligned-vector-move")
        endif()
        if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
            # GCC otherwise copies a struct of lanes through the stack in halves, and each load of a whole one stalls.
            string(APPEND flags " -mmove-max=256 -mstore-max=256")
        endif()
    endif()
    set(${result} ${flags} PARENT_SCOPE)
endfunction()

set(kernel_sources kernels/scalar.cpp kernels/sse2.cpp kernels/avx2.cpp kernels/neon.cpp kernels/simd128.cpp)
set_source_files_properties(${kernel_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
if(NOT MSVC)
    # Lanes need inlining to be usable at all, so they are optimised in a debug build too. MSVC's debug checks forbid it.
    set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS -O2)
    if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND NOT EMSCRIPTEN AND NOT CAROM_SANITIZE)
        # Clang's `flatten` goes only one call deep, which leaves joints a tenth slower.
        set_property(SOURCE ${kernel_sources} APPEND PROPERTY COMPILE_OPTIONS
                     -mllvm -inline-threshold=3000 -mllvm -inlinehint-threshold=3000)
    endif()
endif()

carom_avx2_flags(avx2_flags)
set_source_files_properties(kernels/avx2.cpp PROPERTIES COMPILE_FLAGS "${avx2_flags}")
if(EMSCRIPTEN)
    target_compile_options(carom PRIVATE -msimd128)
endif()
