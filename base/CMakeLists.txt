target_sources(apsp_library PRIVATE context.c error.c machine.c memory.c text.c
               number_text.c shortest_real.cpp version.c)
