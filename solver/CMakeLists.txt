target_sources(apsp_library PRIVATE along.c candidate.c closure.c delivery.c dense.c
               early_rows.c fill.c gpu_rows.c gpu_start.c method.c options.c oracle.c plan.c
               problem.c profile.c profile_file.c route_search.c routes.c searches.c solve.c
               sparse_cpu.c sparse_gpu.c staging.c statistics.c store.c sweep_setup.c types.c
               units.c verify.c)
target_sources(apsp_library PRIVATE mirror.c settings.c small.c)
