# Lets the test refuse each allocation in turn.
target_link_options(expr_memory PRIVATE
  LINKER:--wrap=arena_alloc LINKER:--wrap=mem_alloc LINKER:--wrap=mem_reserve)
