target_sources(apsp_library PRIVATE arcs.c bound.c builder.c components.c dense.c
               dijkstra.c direction.c elimination.c generate.c graph.c hierarchy.c labels.c
               network.c pair_table.c potential.c scale.c zones.c)
