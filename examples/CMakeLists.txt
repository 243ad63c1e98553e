# A project of its own, which uses an installed apsp.
cmake_minimum_required(VERSION 3.16)
project(apsp_examples LANGUAGES C)

find_package(apsp 0.1 REQUIRED) # or any later 0.x

add_executable(distances distances.c)
target_link_libraries(distances PRIVATE apsp::apsp)

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(igraph IMPORTED_TARGET igraph>=0.10)
endif()
if(igraph_FOUND)
  add_executable(from_igraph from_igraph.c)
  target_link_libraries(from_igraph PRIVATE apsp::apsp PkgConfig::igraph)
endif()
