# Loading igraph's shared library, with its BLAS, ARPACK and GLPK, takes longer than solving a small
# graph. The readers need none of those, so a program with the property STATIC_IGRAPH takes them
# from the static library, where there is one that links by itself.
include(CheckCSourceCompiles)
find_library(APSP_IGRAPH_ARCHIVE libigraph.a HINTS ${igraph_LIBRARY_DIRS})
if(APSP_IGRAPH_ARCHIVE)
  set(CMAKE_REQUIRED_INCLUDES ${igraph_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_LIBRARIES ${APSP_IGRAPH_ARCHIVE} ${libxml_LIBRARIES} m)
  check_c_source_compiles("
    #include <igraph.h>
    int main(void) {
        igraph_set_attribute_table(&igraph_cattribute_table);
        return igraph_read_graph_gml(0, 0) + igraph_read_graph_graphml(0, 0, 0) +
               igraph_read_graph_lgl(0, 0, 0, 0, 0);
    }" APSP_IGRAPH_LINKS_ALONE)
endif()
if(APSP_IGRAPH_LINKS_ALONE)
  target_link_libraries(apsp_library INTERFACE
    "$<$<BOOL:$<TARGET_PROPERTY:STATIC_IGRAPH>>:${APSP_IGRAPH_ARCHIVE}>")
endif()
