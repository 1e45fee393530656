# These need nothing but the engine, so that they can be cross-compiled.
foreach(program self_test files)
    add_executable(carom_${program}_check ${program}_check.cpp)
    target_include_directories(carom_${program}_check PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(carom_${program}_check PRIVATE carom::carom $<$<BOOL:${BUILD_SHARED_LIBS}>:carom_support>)
    add_test(NAME portable.${program} COMMAND carom_${program}_check)
    set_tests_properties(portable.${program} PROPERTIES LABELS portable)
endforeach()

add_custom_target(update_self_test COMMAND carom_self_test_check ${PROJECT_SOURCE_DIR}/src/kit/self_test_reference.hpp
                  VERBATIM)
add_dependencies(update_hashes update_self_test)
