target_link_options(view_checkpoints PRIVATE LINKER:--wrap=sim_travel) # to count what is simulated
