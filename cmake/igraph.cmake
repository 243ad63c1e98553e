# igraph, which only LGL, UCINET's DL and GraphDB need.
set(advice "-DAPSP_IGRAPH=OFF builds without it, and so without LGL, UCINET's DL and GraphDB.")
require_library(igraph igraph 0.10 ${advice})

# A program built from the headers of one igraph and the library of another links, and then crashes.
function(refuse_other_igraph library)
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  try_run(differs compiled ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/igraph_version.c
          LINK_LIBRARIES ${library} PkgConfig::igraph
          COMPILE_OUTPUT_VARIABLE said RUN_OUTPUT_VARIABLE versions)
  if(NOT compiled)
    message(FATAL_ERROR "A program does not build with igraph's headers and ${library}:\n${said}")
  elseif(differs)
    message(FATAL_ERROR "igraph's headers do not match ${library}: ${versions}"
                        "Point PKG_CONFIG_PATH at one whole igraph, and remove CMakeCache.txt. ${advice}")
  endif()
endfunction()

refuse_other_igraph("${igraph_LINK_LIBRARIES}")
