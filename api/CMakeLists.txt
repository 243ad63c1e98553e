target_sources(apsp_library PRIVATE batch.c call.c graph.c options.c question.c result.c
               small_input.c solve.c)
