# Compiles text files into the library, so that the program needs no files beside it.

# Sets `result` to the text of a C array that holds the file's bytes and a closing zero.
function(c_array_of_file result path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  set(${result} "{${bytes}0}" PARENT_SCOPE)
endfunction()

set(MAREY_EMBEDDED ${PROJECT_BINARY_DIR}/embedded.c)
set(source "#include \"scene/bundled.h\"\n")

# The scenes of `marey new`, each named by its path under scenes/.
set(scenes ${PROJECT_SOURCE_DIR}/scenes)
file(GLOB top_scenes CONFIGURE_DEPENDS RELATIVE ${scenes} ${scenes}/*.yaml)
file(GLOB folder_scenes CONFIGURE_DEPENDS RELATIVE ${scenes} ${scenes}/*/*.yaml)
set(rows "")
set(count 0)
foreach(path IN LISTS top_scenes folder_scenes)
  string(REGEX REPLACE "\\.yaml$" "" name ${path})
  c_array_of_file(array ${scenes}/${path})
  string(APPEND source "static const char scene${count}[] = ${array};\n")
  string(APPEND rows "    {\"${name}\", scene${count}},\n")
  math(EXPR count "${count} + 1")
endforeach()
string(APPEND source "const BundledScene bundled_scenes[] = {\n${rows}};\n"
  "const size_t bundled_scene_count = ${count};\n")

# The files of a batch's page: index.css is page_css, and so on.
file(GLOB page_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/job/batch/page/index.*)
foreach(path IN LISTS page_files)
  string(REGEX REPLACE ".*\\." "" extension ${path})
  c_array_of_file(array ${path})
  string(APPEND source "const char page_${extension}[] = ${array};\n")
endforeach()

file(CONFIGURE OUTPUT ${MAREY_EMBEDDED} CONTENT "${source}" @ONLY)
