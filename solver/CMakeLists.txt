target_sources(apsp_library PRIVATE along.c candidate.c checkpoint.c closure.c
               delivery.c dense.c early_rows.c fill.c gpu_rows.c gpu_start.c identity.c layout.c
               method.c mirror.c options.c oracle.c plan.c problem.c profile.c profile_file.c
               route_search.c routes.c row_store.c searches.c settings.c share.c small.c solve.c
               sparse_cpu.c sparse_gpu.c staging.c statistics.c store.c streaming.c strip_engine.c
               sweep_setup.c to_file.c types.c units.c verify.c)
