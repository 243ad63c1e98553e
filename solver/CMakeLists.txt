target_sources(apsp_library PRIVATE closure.c delivery.c dense.c method.c options.c oracle.c
               plan.c problem.c profile.c solve.c store.c types.c verify.c)
