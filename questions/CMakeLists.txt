target_sources(apsp_library PRIVATE assign.c at_equilibrium.c bars.c call.c classes.c diameter.c distances.c family.c handle.c instance_cache.c job.c
               loads.c nearest.c new_weights.c options.c question.c report.c routes.c select_link.c settings.c statistics.c
               road_input.c trip_input.c)
