target_sources(apsp_library PRIVATE
  machine/options.c machine/profile.c machine/profile_file.c
  problem/columns.c problem/costs.c problem/demand.c problem/identity.c problem/load_weights.c
  problem/pose.c problem/problem.c problem/types.c
  verify/checks.c verify/cost_oracle.c verify/load_checks.c verify/oracle.c verify/route_checks.c
  verify/verifier.c
  routes/dense.c routes/lengths.c routes/map.c routes/pairs.c routes/routers.c routes/tracer.c
  routes/walk.c
  sinks/skimmer.c sinks/thinning.c sinks/delivery.c sinks/file.c sinks/gpu_rows.c sinks/lanes.c sinks/memory.c
  sinks/compact.c sinks/loads.c sinks/nearest.c sinks/repeats.c sinks/selected_loads.c sinks/statistics.c sinks/store.c
  engines/chordal/carrying.c engines/chordal/customising.c engines/chordal/on_cpu.c engines/chordal/on_gpu.c
  engines/chordal/order.c engines/chordal/shortcuts.c engines/chordal/unfolding.c
  engines/closure/checkpoint.c engines/closure/closure.c engines/closure/dense.c
  engines/closure/layout.c engines/closure/row_store.c
  engines/closure/streaming.c
  engines/lanes/lanes.c engines/lanes/leaves.c engines/lanes/loads_on_cpu.c engines/lanes/loads_on_gpu.c
  engines/lanes/on_cpu.c engines/lanes/on_gpu.c engines/lanes/setup.c
  engines/descent.c engines/hubs/hubs.c engines/search/brandes.c engines/search/searches.c
  engines/search/nearest.c engines/source_order.c engines/turning.c
  engines/sparse/knowledge.c engines/sparse/on_cpu.c engines/sparse/on_gpu.c engines/sparse/trend.c
  engines/sparse/prober.c engines/sparse/sparse.c engines/sparse/sweep.c
  planner/candidate.c planner/planner.c planner/table.c
  answer.c diameter.c equilibrium_check.c instance.c routing.c share.c small.c small_loads.c trial.c)
