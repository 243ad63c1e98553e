target_sources(apsp_library PRIVATE dimacs.c edge_list.c gml.c graphml.c graphml_keys.c gml_pairs.c
               igraph_file.c lgl.c matrix_market.c metis.c metis_header.c npy.c npy_header.c pace.c
               pajek.c pajek_names.c tntp.c tntp_columns.c tntp_nodes.c attributes.c element_graph.c
               elements.c xml_events.c)
