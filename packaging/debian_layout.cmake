# Run by CPack on the staged files: Debian compresses man pages, and under /usr its zsh looks for
# completions in a folder of its own.
set(share ${CPACK_TEMPORARY_DIRECTORY}/main${CPACK_PACKAGING_INSTALL_PREFIX}/share)
execute_process(COMMAND gzip -9n ${share}/man/man1/apsp.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
