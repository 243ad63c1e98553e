target_sources(apsp_library PRIVATE bound.c builder.c components.c dijkstra.c generate.c
               graph.c labels.c network.c potential.c scale.c zones.c)
