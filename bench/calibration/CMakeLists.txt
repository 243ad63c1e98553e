add_library(apsp_calibration STATIC bandwidth.c log.c methods.c min_plus.c suite.c tally.c timing.c
            writing.c)
target_link_libraries(apsp_calibration PUBLIC apsp_library)

if(APSP_HAVE_CUDA)
  target_compile_definitions(apsp_calibration PRIVATE APSP_WITH_CUDA)
  add_subdirectory(cuda)
endif()
