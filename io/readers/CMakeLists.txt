target_sources(apsp_library PRIVATE formats.c label_lists.c node_file.c read.c trip_file.c turn_file.c)
add_subdirectory(bytes)
add_subdirectory(tables)
add_subdirectory(formats)

if(APSP_IGRAPH)
  set_property(SOURCE formats.c TARGET_DIRECTORY apsp_library
               PROPERTY COMPILE_DEFINITIONS APSP_WITH_IGRAPH)
  include(${PROJECT_SOURCE_DIR}/cmake/static_igraph.cmake)
  target_link_libraries(apsp_library INTERFACE $<LINK_ONLY:PkgConfig::igraph>)
endif()
target_link_libraries(apsp_library INTERFACE $<LINK_ONLY:PkgConfig::libxml>)
