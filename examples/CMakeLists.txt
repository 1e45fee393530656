# Each .cpp file is a whole program. The tests run it, and it must end with status 0.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE carom::carom $<TARGET_NAME_IF_EXISTS:carom_scene>
                                                  $<TARGET_NAME_IF_EXISTS:carom_import>)
    add_test(NAME example.${name} COMMAND example_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(example.${name} PROPERTIES LABELS example)
endforeach()
