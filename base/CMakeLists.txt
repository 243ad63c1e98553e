target_sources(apsp_library PRIVATE context.c error.c flag_value.c linux.c machine.c memory.c team.c
               text.c number_text.c shortest_real.cpp version.c)
