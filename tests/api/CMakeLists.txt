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
  LINKER:--wrap=find_parents,--wrap=trace_row,--wrap=relay_totals)
