function(wrap_calls target)
  list(TRANSFORM ARGN PREPEND LINKER:--wrap=)
  target_link_options(${target} PRIVATE ${ARGN})
endfunction()

target_sources(robust_random PRIVATE ${CMAKE_CURRENT_LIST_DIR}/random_scene.c)
wrap_calls(robust_random draw_capsule draw_disc draw_ring draw_triangle text_draw)

# These two call the program's own main, so that the command line's code is tried too.
add_library(robust_program OBJECT ${cli_sources})
target_compile_definitions(robust_program PRIVATE main=program_main)
target_link_libraries(robust_program PUBLIC marey_core)
add_library(robust_fault_cases STATIC ${CMAKE_CURRENT_LIST_DIR}/fault_cases.c)
target_link_libraries(robust_fault_cases PUBLIC test_support PRIVATE robust_program)

target_link_libraries(robust_allocations PRIVATE robust_fault_cases)
wrap_calls(robust_allocations calloc realloc aligned_alloc)
target_link_libraries(robust_writes PRIVATE robust_fault_cases)
wrap_calls(robust_writes open write pread lseek ftruncate fdatasync close mkdir linkat rename)
