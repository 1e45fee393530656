# The target `package` makes a tarball and, where dpkg is at hand, a .deb.
set(CPACK_GENERATOR TGZ)
find_program(CAROM_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(CAROM_DPKG_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR "The carom authors")
set(CPACK_PACKAGE_CONTACT "The carom authors")
set(CPACK_PACKAGE_DESCRIPTION "The C++20 library, its headers and manual, and the carom command.")
set(CPACK_PACKAGE_FILE_NAME carom-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libpugixml-dev, libzstd-dev, zlib1g-dev")

include(CPack)
