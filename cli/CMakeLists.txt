# An archive, so that the tests can link it with a faulty kernel, and the manual with another main.
# apsp-mpi brings its own launch, and so leaves alone.c out.
add_library(apsp_commands STATIC alone.c arguments.c ask.c calibrate.c commands.c export.c final_skims.c generate.c
            info.c invocation.c output.c plan.c plot.c progress.c query.c result_job.c route.c
            same_command.c settings.c solve.c summary.c)
target_link_libraries(apsp_commands PUBLIC apsp_calibration apsp_picture apsp_library)

add_executable(apsp main.c)
target_link_libraries(apsp PRIVATE apsp_commands)
target_link_options(apsp PRIVATE LINKER:--as-needed)
set_target_properties(apsp PROPERTIES STATIC_IGRAPH ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
