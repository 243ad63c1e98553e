target_sources(apsp_calibration PRIVATE access.cu bandwidth.cu launch_shape.cu matmul.cu matvec.cu
               min_plus.cu transfer.cu)
target_link_libraries(apsp_calibration PRIVATE ${CMAKE_DL_LIBS})
