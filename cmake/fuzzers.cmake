# Coverage is traced in the libraries and the fuzzers, and not in the tests that share the build.
add_subdirectory(fuzz)
get_directory_property(fuzzers DIRECTORY fuzz BUILDSYSTEM_TARGETS)
foreach(target carom carom_scene carom_import ${fuzzers})
    if(TARGET ${target})
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
endforeach()

# Tracing comparisons finds the numbers that a reader of files looks for. In a step it only slows every loop.
target_compile_options(carom PRIVATE -fno-sanitize-coverage=trace-cmp)
set_property(SOURCE ${PROJECT_BINARY_DIR}/src/CMakeFiles/carom.dir/Unity/unity_snapshot_cxx.cxx
             TARGET_DIRECTORY carom PROPERTY COMPILE_OPTIONS -Xclang -fsanitize-coverage-trace-cmp)
