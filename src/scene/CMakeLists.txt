# Scene files. They use only the engine's public interface and base/files.hpp.
find_path(CAROM_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
find_path(CAROM_FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)

file(GLOB scene_sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_scene ${scene_sources})
add_library(carom::scene ALIAS carom_scene)
set_target_properties(carom_scene PROPERTIES EXPORT_NAME scene)
target_link_libraries(carom_scene PUBLIC carom::carom)
target_include_directories(carom_scene PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(carom_scene SYSTEM PRIVATE ${CAROM_RAPIDJSON_INCLUDE_DIR} ${CAROM_FAST_FLOAT_INCLUDE_DIR})
