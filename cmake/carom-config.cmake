# find_package(carom) gives carom::carom and, if it was installed, carom::scene.
# carom::import needs other libraries, so it must be asked for: find_package(carom COMPONENTS import).
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/carom-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/carom-scene-targets.cmake OPTIONAL)
include(${CMAKE_CURRENT_LIST_DIR}/cocos2d-x/carom_cocos2dx.cmake)

if(import IN_LIST carom_FIND_COMPONENTS AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/carom-import-targets.cmake)
    find_package(pugixml CONFIG QUIET)
    find_package(ZLIB QUIET)
    find_package(zstd CONFIG QUIET)
    if(pugixml_FOUND AND ZLIB_FOUND AND zstd_FOUND)
        include(${CMAKE_CURRENT_LIST_DIR}/carom-import-targets.cmake)
    endif()
endif()

foreach(carom_component IN LISTS carom_FIND_COMPONENTS)
    if(TARGET carom::${carom_component})
        set(carom_${carom_component}_FOUND TRUE)
    elseif(carom_FIND_REQUIRED_${carom_component})
        set(carom_FOUND FALSE)
        string(CONCAT carom_NOT_FOUND_MESSAGE "There is no component \"${carom_component}\" here. carom can be built "
                      "with \"scene\" and \"import\", and \"import\" also needs pugixml, zlib and zstd.")
    endif()
endforeach()
