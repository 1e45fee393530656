# Importers. They build a World through its public interface, and export it as a scene.
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd CONFIG REQUIRED)

file(GLOB_RECURSE import_sources CONFIGURE_DEPENDS *.cpp)
add_library(carom_import ${import_sources})
add_library(carom::import ALIAS carom_import)
set_target_properties(carom_import PROPERTIES EXPORT_NAME import)
target_link_libraries(carom_import PUBLIC carom::scene PRIVATE pugixml::pugixml ZLIB::ZLIB
    $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
# std::regex has no other way to refuse a world's pattern. The exception never leaves the library.
target_compile_options(carom_import PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fexceptions>)
target_include_directories(carom_import PRIVATE ${PROJECT_SOURCE_DIR}/src)
