# The installation is made from this build, and programs built against it need its compiler.
set(flags "")
if(MAREY_SANITIZE)
  set(flags -fsanitize=${MAREY_SANITIZE})
endif()
set_property(TEST install_tree APPEND PROPERTY ENVIRONMENT
  "MAREY_BUILD=${PROJECT_BINARY_DIR}" "CMAKE=${CMAKE_COMMAND}"
  "CC=${CMAKE_C_COMPILER}" "CFLAGS=${flags}" "NM=${CMAKE_NM}" "READELF=${CMAKE_READELF}")
