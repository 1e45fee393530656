include(GNUInstallDirs)

# The verb only starts the viewer, which is a program of its own, so `carom` runs without the window libraries.
add_library(carom_view STATIC view_verb.cpp)
target_link_libraries(carom_view PUBLIC carom_picture)
file(RELATIVE_PATH viewer_folder /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBEXECDIR}/carom)
target_compile_definitions(carom_view PRIVATE CAROM_VIEWER_FOLDER="${viewer_folder}")
carom_add_verb(view carom_view)

# The viewer's state, apart from any window.
add_library(carom_view_model STATIC EXCLUDE_FROM_ALL session.cpp timeline.cpp)
target_link_libraries(carom_view_model PUBLIC carom_picture)

find_package(PkgConfig QUIET)
if(UNIX AND PKG_CONFIG_FOUND)
    pkg_check_modules(WINDOW QUIET IMPORTED_TARGET sdl2>=2.0.18 imgui fontconfig)
endif()
if(WINDOW_FOUND)
    add_executable(carom_viewer controls.cpp main.cpp panels.cpp stage.cpp window.cpp)
    set_target_properties(carom_viewer PROPERTIES OUTPUT_NAME carom-view RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(carom_viewer PRIVATE carom_view_model PkgConfig::WINDOW)
else()
    message(STATUS "SDL2, Dear ImGui or Fontconfig is missing, so `carom view` will have no window")
endif()
