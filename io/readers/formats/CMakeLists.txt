target_sources(apsp_library PRIVATE attributes.c dimacs.c edge_list.c elements.c gml.c graphml.c
               matrix_market.c metis.c npy.c npy_header.c pajek.c parser_lock.c text_matrix.c
               tntp.c tntp_columns.c unread.c xml_events.c)
set_property(SOURCE gml.c xml_events.c TARGET_DIRECTORY apsp_library
             PROPERTY INCLUDE_DIRECTORIES ${libxml_INCLUDE_DIRS})

if(APSP_IGRAPH)
  # Apart, so that every other file is compiled alike with igraph and without.
  add_library(igraph_readers OBJECT graphdb.c igraph_file.c lgl.c ucinet.c)
  target_link_libraries(igraph_readers PRIVATE PkgConfig::igraph)
  string(REGEX MATCH "^([0-9]+)[.]([0-9]+)" series ${igraph_VERSION})
  target_compile_definitions(igraph_readers PRIVATE LINKED_MAJOR=${CMAKE_MATCH_1}
                             LINKED_MINOR=${CMAKE_MATCH_2})
  target_sources(apsp_library PRIVATE $<TARGET_OBJECTS:igraph_readers>)
endif()
