# Compiles scenes/*.yaml into the library, so that `marey new` needs no files beside it.
file(GLOB scene_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scene_files})

set(texts "")
set(rows "")
set(index 0)
foreach(path IN LISTS scene_files)
  get_filename_component(name ${path} NAME_WLE)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND texts "static const unsigned char text${index}[] = {${bytes}0};\n")
  string(APPEND rows "    {\"${name}\", (const char *)text${index}},\n")
  math(EXPR index "${index} + 1")
endforeach()

set(MAREY_BUNDLED_SCENES ${PROJECT_BINARY_DIR}/bundled_scenes.c)
file(CONFIGURE OUTPUT ${MAREY_BUNDLED_SCENES} CONTENT "#include \"scene/bundled.h\"
${texts}const BundledScene bundled_scenes[] = {
${rows}};
const size_t bundled_scene_count = ${index};
")
