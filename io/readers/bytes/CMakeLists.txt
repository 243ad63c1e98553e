target_sources(apsp_library PRIVATE archive.c encoding.c gzip.c input.c layer.c number.c source.c)
