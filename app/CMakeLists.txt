find_package(CLI11 CONFIG REQUIRED)

# What all verbs share, and the verbs that need nothing beyond scenes.
file(GLOB app_sources CONFIGURE_DEPENDS *.cpp check/*.cpp demos/*.cpp)
list(REMOVE_ITEM app_sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(carom_app STATIC ${app_sources})
target_include_directories(carom_app PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_app PUBLIC carom::scene)

add_executable(carom_command main.cpp)
set_target_properties(carom_command PROPERTIES OUTPUT_NAME carom RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(carom_command PRIVATE carom_app CLI11::CLI11)

# Adds the verb that `library` defines as carom::app::<name>_verb().
function(carom_add_verb name library)
    string(TOUPPER ${name} upper_name)
    target_compile_definitions(carom_command PRIVATE CAROM_HAS_${upper_name})
    target_link_libraries(carom_command PRIVATE ${library})
endfunction()

foreach(folder render view import)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
