target_sources(apsp_library PRIVATE
  ../../graphs/builder.c ../../graphs/labels.c
  read.c formats.c reader.c vertices.c
  source.c input.c number.c
  edge_list.c rows.c sample.c header.c columns.c names.c weight_choice.c decimal_marks.c doubts.c
  dimacs.c)
target_link_libraries(apsp_library PRIVATE PkgConfig::igraph)
