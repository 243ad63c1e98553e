# libapsp.so, linked from the static library's objects. The archive supplies the CPU kernels, which
# other targets compile, and names the dependencies.
add_library(apsp_shared SHARED $<TARGET_OBJECTS:apsp_library>)
target_link_libraries(apsp_shared PRIVATE apsp_library)

set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_options(apsp_shared PRIVATE LINKER:--version-script=${exports},--as-needed,--gc-sections)
# Threads run the library's destructor as they end, so dlclose must not unmap it.
target_link_options(apsp_shared PRIVATE LINKER:-z,nodelete)
set_target_properties(apsp_shared PROPERTIES
  OUTPUT_NAME apsp EXPORT_NAME apsp VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINKER_LANGUAGE C LINK_DEPENDS ${exports} STATIC_IGRAPH ON)
