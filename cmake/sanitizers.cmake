# What single targets need under the sanitizers, beyond the flags in compiler_flags.cmake.
if(TARGET carom_scene AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
    target_compile_options(carom_scene PRIVATE -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/cmake/sanitizer_ignores.txt)
endif()

# Sanitized code takes long to optimise.
target_compile_definitions(carom PRIVATE CAROM_SANITIZED)
foreach(target cocos2d_stand_in cocos2d_stand_in_carom_bridge)
    if(TARGET ${target})
        target_compile_options(${target} PRIVATE -O0)
    endif()
endforeach()
