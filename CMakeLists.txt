cmake_minimum_required(VERSION 3.22)
project(apsp VERSION 0.1.0 LANGUAGES C)

option(APSP_TESTS "Build the tests and benchmarks" ON)
option(APSP_WERROR "Treat warnings as errors" OFF)
option(APSP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

# Contraction is off because a fused multiply-add would round differently from machine to machine.
set(c_flags -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
            -ffp-contract=off -fno-math-errno)
if(APSP_WERROR)
  list(APPEND c_flags -Werror)
endif()
if(APSP_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  list(APPEND c_flags ${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${c_flags}>")
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
include_directories(. include)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(igraph REQUIRED IMPORTED_TARGET igraph)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

add_library(apsp_library STATIC base/error.c base/memory.c base/text.c base/version.c
            graphs/graph.c graphs/network.c)
set_target_properties(apsp_library PROPERTIES OUTPUT_NAME apsp)
set_property(SOURCE base/version.c PROPERTY COMPILE_DEFINITIONS APSP_VERSION="${PROJECT_VERSION}")
target_link_libraries(apsp_library PUBLIC OpenMP::OpenMP_C Threads::Threads ZLIB::ZLIB
                      PkgConfig::jansson PkgConfig::xxhash m)
add_subdirectory(io/readers)

if(APSP_TESTS)
  enable_testing()
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
  add_subdirectory(tests)
endif()
