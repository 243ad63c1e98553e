add_executable(bench_dense dense.c)
target_link_libraries(bench_dense PRIVATE apsp_library PkgConfig::igraph)

add_executable(bench_peer peer.c)
target_link_libraries(bench_peer PRIVATE apsp_library PkgConfig::igraph)

add_executable(bench_load load.c)
target_link_libraries(bench_load PRIVATE apsp_library PkgConfig::igraph)
