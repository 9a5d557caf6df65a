# libmarey.so, from the objects that the program is made of.
add_library(marey_shared SHARED $<TARGET_OBJECTS:marey_core>)
add_dependencies(marey_shared marey_core)
set(symbols ${CMAKE_CURRENT_LIST_DIR}/marey.map)
set_target_properties(marey_shared PROPERTIES
  OUTPUT_NAME marey
  EXPORT_NAME marey
  VERSION ${PROJECT_VERSION}
  SOVERSION 0 # rises only if a program built against an earlier release would break
  LINK_DEPENDS ${symbols})
target_link_libraries(marey_shared PRIVATE PkgConfig::DEPS)
if(APPLE) # its linker refuses undefined symbols by itself, and has no version scripts
  target_link_options(marey_shared PRIVATE LINKER:-dead_strip_dylibs)
  return()
endif()
target_link_options(marey_shared PRIVATE LINKER:--version-script=${symbols} LINKER:--as-needed)
if(NOT MAREY_SANITIZE) # clang leaves a sanitizer's runtime to the program
  target_link_options(marey_shared PRIVATE LINKER:--no-undefined)
endif()
