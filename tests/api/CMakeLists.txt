add_test_helper(test_calling calling.c)
foreach(name input solve batch manners out_of_memory faults)
  add_unit_test(test_api_${name} $<TARGET_OBJECTS:test_calling>)
endforeach()
add_test_program(test_api_prepared $<TARGET_OBJECTS:test_calling>)
register_test(test_api_prepared_cpu test_api_prepared cpu)
register_test(test_api_prepared_cuda test_api_prepared cuda)
target_link_options(test_api_out_of_memory PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=pthread_create)
target_link_options(test_api_faults PRIVATE
  LINKER:--wrap=find_parents,--wrap=trace_row,--wrap=skimmer_take_totals)

if(APSP_IGRAPH)
  add_unit_test(test_api_igraph)
  target_link_libraries(test_api_igraph PRIVATE PkgConfig::igraph)
  add_executable(example_from_igraph ${PROJECT_SOURCE_DIR}/examples/from_igraph.c)
  target_link_libraries(example_from_igraph PRIVATE apsp_shared PkgConfig::igraph)
  register_test(example_from_igraph sh -c "(echo a b 1 && echo c b 3) | $0"
                $<TARGET_FILE:example_from_igraph>)
  set_tests_properties(example_from_igraph PROPERTIES
                       PASS_REGULAR_EXPRESSION "^a 0.4\nb 0.5\nc 0.285714\n$")
endif()
