# These tests read back the texts of a frame.
foreach(test view_lecture view_random_layout)
  target_sources(${test} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/text_log.c)
  target_link_options(${test} PRIVATE LINKER:--wrap=text_draw LINKER:--wrap=view_draw)
endforeach()
