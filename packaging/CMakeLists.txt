# What `cmake --install` puts where. No installed file names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)

install(TARGETS apsp)
install(TARGETS apsp_shared EXPORT apsp INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${PROJECT_SOURCE_DIR}/include/apsp.h ${PROJECT_SOURCE_DIR}/include/apsp_igraph.h
        TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/copyright ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples TYPE DOC)

set(manual ${PROJECT_BINARY_DIR}/cli/manual)
set(share ${CMAKE_INSTALL_DATADIR})
install(FILES ${manual}/apsp.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/apsp.bash DESTINATION ${share}/bash-completion/completions RENAME apsp)
install(FILES ${manual}/apsp.fish DESTINATION ${share}/fish/vendor_completions.d)
install(FILES ${manual}/_apsp DESTINATION ${share}/zsh/site-functions)

set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/apsp)
install(EXPORT apsp FILE apspConfig.cmake NAMESPACE apsp:: DESTINATION ${cmake_folder})
write_basic_package_version_file(apspConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/apspConfigVersion.cmake DESTINATION ${cmake_folder})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(apsp.pc.in apsp.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/apsp.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET apsp-mpi)
  install(TARGETS apsp-mpi COMPONENT mpi)
  install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}-mpi COMPONENT mpi)
endif()

include(deb.cmake)
