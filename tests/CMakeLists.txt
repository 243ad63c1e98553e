find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

function(add_test_program name)
  add_executable(${name} ${name}.c ${ARGN})
  target_link_libraries(${name} PRIVATE apsp_library PkgConfig::cmocka)
endfunction()

function(register_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
    "APSP_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
endfunction()

# A cmocka program built from NAME.c and any further sources given.
function(add_unit_test name)
  add_test_program(${name} ${ARGN})
  register_test(${name} ${name})
endfunction()

# Sources that several tests share are compiled, and linted, once.
function(add_test_helper name source)
  add_library(${name} OBJECT ${source})
  target_link_libraries(${name} PRIVATE apsp_library PkgConfig::cmocka)
endfunction()

add_test_helper(test_support support.c)
set(support $<TARGET_OBJECTS:test_support>)

add_subdirectory(api)
add_subdirectory(compatibility)
add_subdirectory(fuzz)
add_subdirectory(readers)

add_unit_test(test_base)
target_compile_definitions(test_base PRIVATE FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_unit_test(test_numbers ${support})
add_unit_test(test_number_text)
add_unit_test(test_matrix ${support})
add_unit_test(test_junctions)

foreach(name test_kernels test_loads test_routes test_searches test_skims test_sparse)
  add_test_program(${name} ${support})
  register_test(${name}_cpu ${name} cpu)
  register_test(${name}_cuda ${name} cuda)
endforeach()

if(APSP_HAVE_CUDA)
  add_executable(test_schedule test_schedule.cu)
  target_link_libraries(test_schedule PRIVATE PkgConfig::cmocka)
  register_test(test_schedule test_schedule)
endif()

add_executable(apsp_faulty faults.c ${PROJECT_SOURCE_DIR}/cli/main.c)
target_link_libraries(apsp_faulty PRIVATE apsp_commands)
target_link_options(apsp_faulty PRIVATE LINKER:--wrap=store_row,--wrap=pwrite64,--wrap=gpu_copy
                    LINKER:--wrap=deliver_answer,--wrap=statistics_sink,--wrap=trace_to
                    LINKER:--wrap=verify_loads,--wrap=verify_balance,--wrap=walk_back,--wrap=merge_labels
                    LINKER:--wrap=clock_gettime,--wrap=fsync,--wrap=rename,--wrap=pread64
                    LINKER:--wrap=machine_has_nvidia_card,--wrap=rule_out_sources
                    LINKER:--wrap=find_equilibrium)
if(APSP_HAVE_CUDA)
  target_compile_definitions(apsp_faulty PRIVATE APSP_WITH_CUDA)
  target_link_options(apsp_faulty PRIVATE LINKER:--wrap=cudaGetDeviceCount,--wrap=cudaSetDevice
                      LINKER:--wrap=cudaDriverGetVersion,--wrap=cudaFuncGetAttributes
                      LINKER:--wrap=cudaDeviceGetAttribute)
endif()

register_test(shared_library Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_shared_library.py)

# Each run has a seed of its own. A case takes longer under the sanitizers, or to start CUDA.
set(differential Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/differential/run.py)
if(APSP_SANITIZE)
  register_test(differential_cpu ${differential} --seed 2 --cases 80)
else()
  register_test(differential_cpu ${differential} --seed 1 --cases 600)
endif()
register_test(differential_cuda ${differential} --seed 3 --cases 600 --device cuda)

file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS cli_tests)
  get_filename_component(name ${script} NAME_WE)
  register_test(cli_${name} Python3::Interpreter ${script})
endforeach()
