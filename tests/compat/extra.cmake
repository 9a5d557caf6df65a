# The first release's example: from source with today's header, and as it was compiled back then.
foreach(header current frozen)
  add_executable(swing_${header} ${CMAKE_CURRENT_LIST_DIR}/format1/swing.c)
  target_link_libraries(swing_${header} PRIVATE marey_shared)
endforeach()
target_include_directories(swing_current PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(swing_frozen PRIVATE ${CMAKE_CURRENT_LIST_DIR}/format1)
set_property(TEST compat_format1 APPEND PROPERTY ENVIRONMENT
  "SWINGS=$<TARGET_FILE:swing_current>:$<TARGET_FILE:swing_frozen>")
