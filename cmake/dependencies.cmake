# The libraries of every build, each at its least version. docs/install.md says what needs that one.
find_package(Threads REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED)
find_package(PkgConfig REQUIRED)

# Defines PkgConfig::NAME. Any further argument is advice for one who lacks it.
macro(require_library name module least)
  pkg_check_modules(${name} IMPORTED_TARGET ${module}>=${least})
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "apsp needs the development files of ${module} ${least} or later. " ${ARGN})
  endif()
endmacro()

require_library(libxml libxml-2.0 2.9)
require_library(jansson jansson 2.13)
require_library(xxhash libxxhash 0.8.1)
require_library(archive libarchive 3.6)
require_library(utf8proc libutf8proc 2.5)
if(APSP_IGRAPH)
  require_library(igraph igraph 0.10
                  "-DAPSP_IGRAPH=OFF builds without it, and so without LGL, UCINET's DL and GraphDB.")
endif()
