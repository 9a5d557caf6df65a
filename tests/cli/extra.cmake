# Under a sanitizer these would only be slower: cli_batch covers the same code of ours.
if(MAREY_SANITIZE)
  set_tests_properties(cli_batch_page cli_batch_slurm PROPERTIES DISABLED TRUE)
endif()
set_tests_properties(cli_batch_page cli_batch_slurm PROPERTIES
  TIMEOUT 600 SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
