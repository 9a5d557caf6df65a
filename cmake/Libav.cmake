# Finds FFmpeg, as the target marey_libav. Where its libraries are shared objects, they are not linked:
# src/output/libav_load.c loads those in MAREY_LOADED_LIBRARIES when they are first needed.
set(libav_modules libavcodec libavformat libavutil libswresample)
pkg_check_modules(LIBAV REQUIRED IMPORTED_TARGET ${libav_modules})
if(LIBAV_libavcodec_VERSION VERSION_LESS 59.37)
  message(FATAL_ERROR "Marey needs FFmpeg 5.1 or newer, whose libavcodec is 59.37. This "
    "FFmpeg has libavcodec ${LIBAV_libavcodec_VERSION}; docs/install.md says how to get a newer one.")
endif()

set(MAREY_LOADED_LIBRARIES "")
foreach(module IN LISTS libav_modules)
  string(REGEX MATCH "^[0-9]+" major "${LIBAV_${module}_VERSION}")
  if(MAREY_POSIX OR NOT EXISTS "${LIBAV_${module}_LIBDIR}/${module}.so.${major}")
    set(MAREY_LOADED_LIBRARIES "")
    break()
  endif()
  list(APPEND MAREY_LOADED_LIBRARIES ${module}.so.${major})
endforeach()

add_library(marey_libav INTERFACE IMPORTED)
if(MAREY_LOADED_LIBRARIES)
  target_compile_definitions(marey_libav INTERFACE MAREY_LOAD_LIBAV)
  target_include_directories(marey_libav INTERFACE ${LIBAV_INCLUDE_DIRS})
  target_link_directories(marey_libav INTERFACE ${LIBAV_LIBRARY_DIRS}) # for the run path
else()
  target_link_libraries(marey_libav INTERFACE PkgConfig::LIBAV)
endif()
