target_sources(apsp_library PRIVATE context.c error.c machine.c memory.c text.c
               version.c)
