target_sources(apsp_library PRIVATE bound.c builder.c components.c dijkstra.c
               elimination.c generate.c graph.c hierarchy.c labels.c network.c pair_table.c
               potential.c scale.c zones.c)
