target_sources(apsp_library PRIVATE
  arc_rows.c arcs.c blocks.c bound.c builder.c bypass.c chordal.c closing_share.c clusters.c
  components.c compress.c dense.c dijkstra.c direction.c elimination.c forest.c from_matrix.c
  generate.c graph.c hierarchy.c labels.c least_degree.c listed_edges.c nearest.c network.c
  order_store.c pivot_order.c potential.c reach.c remaining.c rounded.c scale.c shortlist.c survey.c
  symmetry.c ties.c tight.c triangles.c trips.c zoned.c zones.c)
