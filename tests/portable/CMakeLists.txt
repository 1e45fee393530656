# These need nothing but the engine, so that they can be cross-compiled.
foreach(program files lanes self_test)
    add_executable(carom_${program}_check ${program}_check.cpp)
    target_include_directories(carom_${program}_check PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(carom_${program}_check PRIVATE carom::carom $<$<BOOL:${BUILD_SHARED_LIBS}>:carom_support>)
    add_test(NAME portable.${program} COMMAND carom_${program}_check)
    set_tests_properties(portable.${program} PROPERTIES LABELS portable)
endforeach()

carom_avx2_flags(avx2_flags)
target_sources(carom_lanes_check PRIVATE avx2_lanes.cpp)
set_source_files_properties(avx2_lanes.cpp PROPERTIES COMPILE_FLAGS "${avx2_flags}" SKIP_UNITY_BUILD_INCLUSION ON)

# On a processor without AVX2, none of it may run.
find_program(CAROM_QEMU_X86_64 qemu-x86_64)
if(CAROM_QEMU_X86_64 AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT CMAKE_CROSSCOMPILING AND NOT CAROM_SANITIZE)
    add_test(NAME portable.without_avx2 COMMAND ${CAROM_QEMU_X86_64} -cpu qemu64 $<TARGET_FILE:carom_self_test_check>)
    set_tests_properties(portable.without_avx2 PROPERTIES LABELS portable)
endif()

add_custom_target(update_self_test COMMAND carom_self_test_check ${PROJECT_SOURCE_DIR}/src/kit/self_test_reference.hpp
                  VERBATIM)
add_dependencies(update_hashes update_self_test)
