target_sources(apsp_library PRIVATE bars.c call.c distances.c handle.c instance_cache.c job.c
               loads.c new_weights.c options.c question.c report.c routes.c settings.c statistics.c
               trip_input.c)
