target_sources(apsp_library PRIVATE attributes.c dimacs.c edge_list.c element_graph.c elements.c
               gml.c gml_pairs.c graphml.c graphml_keys.c igraph_file.c lgl.c matrix_market.c
               metis.c metis_header.c npy.c npy_header.c pace.c pajek.c pajek_names.c text_matrix.c
               tntp.c tntp_columns.c tntp_nodes.c unread.c xml_events.c)
