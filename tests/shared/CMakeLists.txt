# The tests need the static engine, to reach its internals. Its objects are linked again here, into a shared library.
set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(carom_shared SHARED $<TARGET_OBJECTS:carom>)
set_target_properties(carom_shared PROPERTIES OUTPUT_NAME carom)
target_compile_features(carom_shared INTERFACE cxx_std_20)
target_include_directories(carom_shared INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_options(carom_shared PRIVATE LINKER:--no-undefined)
carom_limit_exports(carom_shared)

add_executable(carom_shared_self_test $<TARGET_OBJECTS:carom_self_test_check>)
target_link_libraries(carom_shared_self_test PRIVATE carom_shared carom_support)
add_test(NAME shared.self_test COMMAND carom_shared_self_test)

# Each list is what a shared build links into one file.
function(carom_list_objects result)
    set(objects)
    foreach(target IN LISTS ARGN)
        if(TARGET ${target})
            list(APPEND objects $<JOIN:$<TARGET_OBJECTS:${target}>,|>)
        endif()
    endforeach()
    list(JOIN objects | objects)
    set(environment ${environment} "${result}=${objects}" PARENT_SCOPE)
endfunction()

set(environment READELF=${CMAKE_READELF} SHARED_ENGINE=$<TARGET_FILE:carom_shared>)
carom_list_objects(ENGINE carom)
carom_list_objects(SUPPORT carom_support)
carom_list_objects(SCENE carom_scene)
carom_list_objects(IMPORT carom_import)
carom_list_objects(COMMAND carom_command carom_app carom_import_verb carom_picture carom_render carom_view)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME shared.test_exports COMMAND Python3::Interpreter -B -m unittest -v test_exports
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(shared.test_exports PROPERTIES ENVIRONMENT "${environment}")
set_tests_properties(shared.self_test shared.test_exports PROPERTIES LABELS shared)
