target_sources(apsp_library PRIVATE
  contraction/bypass.c contraction/chordal.c contraction/customise.c
  contraction/elimination.c contraction/forest.c
  contraction/hierarchy.c contraction/least_degree.c contraction/order_store.c
  contraction/pivot_order.c contraction/remaining.c contraction/triangles.c
  core/arcs.c core/blocks.c core/components.c core/dense.c core/graph.c core/labels.c core/network.c
  core/scale.c core/ties.c
  dense/closing_share.c dense/compress.c dense/from_matrix.c dense/shortlist.c dense/survey.c
  edges/arc_layout.c edges/arc_rows.c edges/builder.c edges/direction.c edges/listed_edges.c edges/trips.c
  edges/turns.c
  generate/generate.c generate/nearest.c
  hubs/core.c hubs/hub_label.c hubs/labelling.c hubs/lanes.c hubs/merging.c hubs/ranking.c
  search/bound.c search/clusters.c search/dijkstra.c search/reach.c search/tight.c
  search/eccentricity.c search/frontier.c search/path_edges.c search/two_ended.c
  traffic/assignment.c traffic/bush.c traffic/entropy.c traffic/equilibrium.c traffic/kept_routes.c traffic/loading.c
  traffic/minimise.c traffic/roads.c traffic/segments.c traffic/selection.c traffic/strays.c traffic/trees.c
  transforms/junctions.c transforms/potential.c transforms/rounded.c transforms/zoned.c transforms/zones.c)
