# Lets the test refuse each of the loader's allocations in turn.
target_link_options(scene_memory PRIVATE
  LINKER:--wrap=arena_alloc LINKER:--wrap=mem_alloc LINKER:--wrap=mem_reserve)
