# One .deb for each install component, so that only apsp-mpi depends on MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS) # unless told, CPack ignores a lone component
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The apsp maintainers" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_MAIN_PACKAGE_NAME apsp)
set(CPACK_DEBIAN_MAIN_DESCRIPTION "The apsp program, and its C library with the header.")
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS fonts-noto-cjk)
set(CPACK_DEBIAN_MAIN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)

set(CPACK_DEBIAN_MPI_PACKAGE_NAME apsp-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "The apsp-mpi program, which shares a solve among machines.")
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS apsp)

include(CPack)
