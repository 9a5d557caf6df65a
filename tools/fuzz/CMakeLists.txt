# Each fuzz_NAME.c is a libFuzzer program. tools/fuzz/fuzz.py configures, builds and runs them.
add_library(fuzz_support STATIC support.c)
target_link_libraries(fuzz_support PUBLIC marey_core)

file(GLOB harnesses CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
foreach(source IN LISTS harnesses)
  get_filename_component(name ${source} NAME_WE)
  # Without the option they are only compiled, so that they keep up with the code.
  if(MAREY_FUZZ)
    add_executable(${name} ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT ${source})
  endif()
  target_link_libraries(${name} PRIVATE fuzz_support)
endforeach()

# No fuzzer steps a run or paints a tile, and instrumenting those loops takes minutes.
if(MAREY_FUZZ)
  file(GLOB_RECURSE kernels
    ${PROJECT_SOURCE_DIR}/src/*/kernel*.c ${PROJECT_SOURCE_DIR}/src/raster/kernels/*.c)
  set_source_files_properties(${kernels} DIRECTORY ${PROJECT_SOURCE_DIR}
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
