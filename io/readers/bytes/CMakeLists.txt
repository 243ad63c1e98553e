target_sources(apsp_library PRIVATE input.c number.c read_ahead.c source.c)
