# Most of a file's compile time goes on headers and templates that its neighbours use too, so each folder of a target
# is compiled as one file, and so are the engine's core and its world. A name that is local to a file must therefore be
# unique within its unit.
#
# CAROM_UNIT_PER_FOLDER keeps the engine's folders apart. CAROM_UNOPTIMISED_UNITS lists units to compile at -O0, for a
# test build that spends longer optimising them than running them.

function(carom_unit_of source result)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME unit)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(NOT CAROM_UNIT_PER_FOLDER AND source MATCHES "^src/world/")
        set(unit world)
    elseif(NOT CAROM_UNIT_PER_FOLDER AND source MATCHES "^src/(base|geometry|broadphase|solver|kernels)/")
        set(unit core)
    endif()
    set(${result} ${unit} PARENT_SCOPE)
endfunction()

function(carom_unite_folders directory)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "[.]cpp$")
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory} NORMALIZE)
            carom_unit_of(${source} unit)
            set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${unit})
        endforeach()

        get_target_property(binary_directory ${target} BINARY_DIR)
        foreach(unit IN LISTS CAROM_UNOPTIMISED_UNITS)
            set_property(SOURCE ${binary_directory}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
                         TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS -O0)
        endforeach()
    endforeach()

    get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        carom_unite_folders(${child})
    endforeach()
endfunction()

carom_unite_folders(${PROJECT_SOURCE_DIR})
