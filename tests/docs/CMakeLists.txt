# All the C++ in the manual becomes one program.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
set(sources ${CMAKE_CURRENT_BINARY_DIR}/programs.cpp ${CMAKE_CURRENT_BINARY_DIR}/fragments.cpp)
add_custom_command(OUTPUT ${sources}
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/blocks.py ${CMAKE_CURRENT_BINARY_DIR}
    DEPENDS blocks.py ${PROJECT_SOURCE_DIR}/README.md ${pages}
    VERBATIM)
add_executable(carom_manual ${sources})
set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(carom_manual PRIVATE carom::import)
# A few lines of example often name a value and leave it there.
target_compile_options(carom_manual PRIVATE -O0 -Wno-unused -Wno-unused-parameter)

carom_add_python_tests(docs CAROM=$<TARGET_FILE:carom_command> CAROM_MANUAL=$<TARGET_FILE:carom_manual>)
