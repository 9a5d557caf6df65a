# Lets the test refuse each of the sim's allocations in turn.
target_link_options(sim_memory PRIVATE
  LINKER:--wrap=arena_alloc LINKER:--wrap=mem_alloc LINKER:--wrap=mem_reserve)
