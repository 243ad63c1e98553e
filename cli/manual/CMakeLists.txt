# The man page and the completions are written from the program's own tables, so they cannot drift.
add_executable(write_manual bash.c choices.c fish.c main.c man_page.c zsh.c)
target_link_libraries(write_manual PRIVATE apsp_commands)

set(files apsp.1 apsp.bash apsp.fish _apsp)
add_custom_command(OUTPUT ${files} COMMAND write_manual DEPENDS write_manual
                   COMMENT "Writing the man page and the completions")
add_custom_target(manual ALL DEPENDS ${files})
