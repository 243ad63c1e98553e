target_sources(apsp_library PRIVATE attributes.c batch.c call.c device.c frame.c graph.c loads.c
               new_weights.c options.c packed_graph.c question.c result.c routes.c shelf.c
               side_tables.c skims.c small_input.c solve.c statistics.c)
