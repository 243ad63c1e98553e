# Loading igraph's shared library, with its BLAS, ARPACK and GLPK, takes longer than solving a small
# graph, and its handlers are shared with whoever else in the process uses it. The readers need only
# a little of igraph, so a program or shared library with the property STATIC_IGRAPH takes that from
# the static library, where there is one that links by itself.
include(CheckCSourceCompiles)
find_library(APSP_IGRAPH_ARCHIVE libigraph.a PATHS ${igraph_LIBDIR} NO_DEFAULT_PATH)
if(NOT APSP_IGRAPH_ARCHIVE)
  return()
endif()

set(variables ${CMAKE_CURRENT_LIST_DIR}/igraph_variables.c)
set(private_copy LINKER:--exclude-libs=libigraph.a
                 LINKER:--wrap=stdin,--wrap=stdout,--wrap=stderr)
set(readers "
  #include <igraph.h>
  int main(void) {
      igraph_set_attribute_table(&igraph_cattribute_table);
      return igraph_read_graph_dl(0, 0, 0) + igraph_read_graph_graphdb(0, 0, 0) +
             igraph_read_graph_lgl(0, 0, 0, 0, 0);
  }")
set(CMAKE_REQUIRED_INCLUDES ${igraph_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES ${APSP_IGRAPH_ARCHIVE} m)
check_c_source_compiles("${readers}" APSP_IGRAPH_LINKS_ALONE)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF) # or the check adds -fPIE, which undoes -fPIC
set(CMAKE_REQUIRED_FLAGS -fPIC)
set(CMAKE_REQUIRED_LINK_OPTIONS -shared LINKER:--no-undefined ${private_copy})
check_c_source_compiles("#include \"${variables}\"\n${readers}" APSP_IGRAPH_LINKS_INTO_LIBRARY)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(asked "$<BOOL:$<TARGET_PROPERTY:STATIC_IGRAPH>>")
set(is_program "$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>")
if(APSP_IGRAPH_LINKS_ALONE)
  target_link_libraries(apsp_library INTERFACE
                        "$<$<AND:${asked},${is_program}>:${APSP_IGRAPH_ARCHIVE}>")
endif()
if(APSP_IGRAPH_LINKS_INTO_LIBRARY)
  set(library_asked "$<AND:${asked},$<NOT:${is_program}>>")
  target_sources(apsp_library INTERFACE "$<${library_asked}:${variables}>")
  target_link_libraries(apsp_library INTERFACE "$<${library_asked}:${APSP_IGRAPH_ARCHIVE}>")
  target_link_options(apsp_library INTERFACE "$<${library_asked}:${private_copy}>")
endif()
