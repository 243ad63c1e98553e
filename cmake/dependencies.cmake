# The libraries of every build, each at its least version. docs/install.md says what needs that one.
include(CheckCXXSourceCompiles)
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

check_cxx_source_compiles("#include <charconv>
  int main() { char text[8]; std::to_chars(text, text + 8, 0.5); }" APSP_PRINTS_DOUBLES)
if(NOT APSP_PRINTS_DOUBLES)
  unset(APSP_PRINTS_DOUBLES CACHE)
  message(FATAL_ERROR "apsp needs std::to_chars for doubles, as in the C++ library of GCC 11 or "
                      "later; ${CMAKE_CXX_COMPILER} lacks it. Name another compiler in CXX.")
endif()
