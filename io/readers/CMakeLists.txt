target_link_libraries(apsp_library PRIVATE PkgConfig::igraph)
