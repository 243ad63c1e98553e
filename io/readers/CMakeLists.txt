pkg_check_modules(libxml REQUIRED IMPORTED_TARGET GLOBAL libxml-2.0)

target_sources(apsp_library PRIVATE
  read.c formats.c reader.c vertices.c vertex_list.c pair_list.c
  source.c read_ahead.c input.c number.c costs.c names.c weight_choice.c
  edge_list.c plain_rows.c rows.c sample.c header.c columns.c decimal_marks.c doubts.c lookalikes.c
  dimacs.c pace.c tntp.c tntp_columns.c
  npy.c npy_header.c
  matrix_market.c metis.c metis_header.c pajek.c pajek_names.c
  igraph_file.c lgl.c gml.c graphml.c graphml_survey.c)
include(${PROJECT_SOURCE_DIR}/cmake/static_igraph.cmake)
target_link_libraries(apsp_library PRIVATE PkgConfig::igraph PkgConfig::libxml)
