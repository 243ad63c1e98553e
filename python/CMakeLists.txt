find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)

# The limited API of 3.11, where pyproject.toml's py-api applies. USE_SABI would need CMake 3.26.
if(SKBUILD_SABI_COMPONENT)
  set(Python_SOABI abi3)
  add_compile_definitions(Py_LIMITED_API=0x030B0000)
endif()

Python_add_library(_native MODULE WITH_SOABI extension/arrays.c extension/batch.c extension/call.c
                   extension/graph.c extension/imports.c extension/matrix.c
                   extension/module.c extension/pairs.c extension/points.c
                   extension/questions.c extension/result.c
                   extension/solve.c extension/tables.c)
target_link_libraries(_native PRIVATE apsp_library)
# The library's own symbols stay inside, so that they cannot meet those of another libapsp.
target_link_options(_native PRIVATE LINKER:--exclude-libs=ALL,--as-needed,--gc-sections)
set_target_properties(_native PROPERTIES STATIC_IGRAPH ON)

install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${SKBUILD_METADATA_DIR}/licenses
        COMPONENT python)

install(TARGETS _native LIBRARY DESTINATION apsp COMPONENT python)

# The wheel of `./dev wheel` carries its libraries, and so their notices. The program must lie where
# it can find them. Auditwheel would move it too, behind a script that fails after `pip install --user`.
if(APSP_BUNDLE)
  foreach(library acl archive bz2 icu jansson lz4 lzma nettle png utf8proc xml2 xxhash zstd)
    file(GLOB notices /usr/share/doc/lib${library}[0-9-]*/copyright /usr/share/doc/lib${library}/copyright)
    if(notices)
      list(GET notices 0 notice)
      install(FILES ${notice} RENAME copyright-${library}
              DESTINATION ${SKBUILD_METADATA_DIR}/licenses COMPONENT python)
    endif()
  endforeach()
  install(TARGETS apsp RUNTIME DESTINATION apsp COMPONENT python)
  install(PROGRAMS ${PROJECT_SOURCE_DIR}/packaging/launcher RENAME apsp
          DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
else()
  install(TARGETS apsp RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
