target_sources(apsp_library PRIVATE attributes.c batch.c device.c few_sources.c frame.c graph.c
               largest_component.c options.c packed_graph.c result.c side_tables.c small_input.c)
