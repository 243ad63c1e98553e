# Every build compiles these, so that they keep up with the readers.
add_library(fuzz_targets OBJECT targets.c checks.c graph_target.c memory_file.c
            compact_target.c list_targets.c result_target.c)
target_link_libraries(fuzz_targets PUBLIC apsp_library)
if(NOT APSP_FUZZ)
  return()
endif()

add_executable(fuzz_parsers)
target_link_libraries(fuzz_parsers PRIVATE fuzz_targets)
target_link_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
