# What the libraries export, and how their clients do without the rest.

function(carom_limit_exports target)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
        set(script ${PROJECT_SOURCE_DIR}/cmake/exports.map)
        target_link_options(${target} PRIVATE LINKER:--version-script=${script})
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    endif()
endfunction()

foreach(library carom carom_scene carom_import)
    if(TARGET ${library})
        set_target_properties(${library} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                                    DEFINE_SYMBOL CAROM_BUILDING_DLL)
        if(BUILD_SHARED_LIBS)
            carom_limit_exports(${library})
        endif()
    endif()
endforeach()

# The few internals that clients use. They hold no state, so each client of a shared engine links its own copy.
if(BUILD_SHARED_LIBS OR (CAROM_BUILD_TESTS AND NOT CAROM_SANITIZE))
    add_library(carom_support STATIC src/base/files.cpp src/world/query/category_text.cpp)
    target_compile_features(carom_support PRIVATE cxx_std_20)
    target_include_directories(carom_support PRIVATE src include)
    set_target_properties(carom_support PROPERTIES CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    if(TARGET carom_scene)
        set(sources json_document json_writer numbers stage text write_parts)
        list(TRANSFORM sources REPLACE .+ src/scene/\\0.cpp)
        target_sources(carom_support PRIVATE ${sources})
        target_include_directories(carom_support SYSTEM PRIVATE ${CAROM_RAPIDJSON_INCLUDE_DIR}
                                                                ${CAROM_FAST_FLOAT_INCLUDE_DIR})
    endif()
endif()
if(BUILD_SHARED_LIBS)
    foreach(client carom_scene carom_import carom_app)
        if(TARGET ${client})
            target_link_libraries(${client} PRIVATE carom_support)
        endif()
    endforeach()
    if(TARGET carom_command)
        set_target_properties(carom_command PROPERTIES PDB_NAME carom_command)  # The DLL has carom.pdb.
    endif()
endif()
