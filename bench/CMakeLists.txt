add_executable(bench_dense dense.c)
target_link_libraries(bench_dense PRIVATE apsp_library PkgConfig::igraph)
