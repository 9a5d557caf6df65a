# The sinks' tests share a way to draw clips and to decode them.
add_library(output_fixture STATIC ${CMAKE_CURRENT_LIST_DIR}/fixture.c ${CMAKE_CURRENT_LIST_DIR}/decode.c)
target_link_libraries(output_fixture PUBLIC test_support PkgConfig::LIBAV)
foreach(name chunks file formats gif png recipe table vector video)
  target_link_libraries(output_${name} PRIVATE output_fixture)
endforeach()
