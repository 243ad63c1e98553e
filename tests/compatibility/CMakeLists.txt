foreach(header released current)
  set(name compatibility_${header}_header)
  add_executable(${name} caller.c)
  target_link_libraries(${name} PRIVATE apsp_shared PkgConfig::cmocka)
  target_compile_definitions(${name} PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
  register_test(${name} ${name})
endforeach()
target_include_directories(compatibility_released_header BEFORE PRIVATE release)
# Linted once.
set_target_properties(compatibility_current_header PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Names are the same in every build, and its many short runs are slow under the sanitizers.
if(NOT APSP_SANITIZE)
  register_test(compatibility_program Python3::Interpreter
                ${CMAKE_CURRENT_SOURCE_DIR}/test_program.py)
endif()
