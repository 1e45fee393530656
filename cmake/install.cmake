# Installs the libraries, headers and command, for find_package and pkg-config. The tree can be moved afterwards.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
set(pkg_config_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH headers_from_pkg_config ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH libraries_from_command ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

function(carom_install_library target)
    cmake_parse_arguments(PARSE_ARGV 1 pc "" "DESCRIPTION;REQUIRES;CFLAGS;LIBS" "")
    string(REPLACE _ - pc_name ${target})
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
                                               INSTALL_RPATH $ORIGIN)
    install(TARGETS ${target} EXPORT ${pc_name}-targets)
    install(EXPORT ${pc_name}-targets NAMESPACE carom:: DESTINATION ${package_folder})
    configure_file(cmake/carom.pc.in ${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${pkg_config_folder})
endfunction()

carom_install_library(carom DESCRIPTION ${PROJECT_DESCRIPTION} CFLAGS -ffp-contract=off LIBS -pthread)
if(TARGET carom_scene)
    carom_install_library(carom_scene DESCRIPTION "Scene files for carom" REQUIRES carom)
    install(FILES schema/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
endif()
if(TARGET carom_import)
    carom_install_library(carom_import DESCRIPTION "Level importers for carom"
                          REQUIRES "carom-scene pugixml zlib libzstd")
endif()
if(TARGET carom_command)
    if(BUILD_SHARED_LIBS)
        set_target_properties(carom_command PROPERTIES INSTALL_RPATH $ORIGIN/${libraries_from_command})
    endif()
    install(TARGETS carom_command)
endif()
if(TARGET carom_viewer)
    install(TARGETS carom_viewer RUNTIME DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/carom)
endif()

install(DIRECTORY include/carom TYPE INCLUDE)
# Compiled in the game's own build, against its Cocos2d-x.
install(DIRECTORY integrations/cocos2d-x DESTINATION ${package_folder})
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/carom-config.cmake ${PROJECT_BINARY_DIR}/carom-config-version.cmake DESTINATION ${package_folder})
