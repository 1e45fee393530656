# Each NAME_fuzzer.cpp is a libFuzzer program. Its seeds, and inputs that once broke it, are in corpus/NAME.
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${name} PRIVATE carom::carom $<TARGET_NAME_IF_EXISTS:carom_scene>
                                          $<TARGET_NAME_IF_EXISTS:carom_import>)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

include(${PROJECT_SOURCE_DIR}/tests/c/calls.cmake)
carom_use_random_c_calls(c_fuzzer)
