# Run by CPack on the staged files, where Debian's conventions differ from a plain install's.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip -9n ${share}/man/man1/marey.1 COMMAND_ERROR_IS_FATAL ANY)
