# `cpack`, in the build folder, makes a Debian package of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Marey authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "renderer for mechanics")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Marey simulates the mechanism or the equations that a YAML scene describes, and
writes video, pictures and data. This package holds the program, the C library
with its header, and the Python package.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-dejavu-core, fonts-dejavu-extra, fonts-lmodern")
foreach(library IN LISTS MAREY_LOADED_LIBRARIES) # dpkg-shlibdeps sees only what is linked
  string(REPLACE ".so." "" package ${library})
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${package}")
endforeach()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libsdl2-2.0-0, python3-numpy") # for marey play, and for Python
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
include(CPack)
