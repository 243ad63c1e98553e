# Each release's caller is compiled against that release's header, and against the current one.
function(add_caller release source header_folder)
  foreach(header released current)
    set(name compatibility_${release}_${header}_header)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE apsp_shared PkgConfig::cmocka)
    target_compile_definitions(${name} PRIVATE TESTS="${PROJECT_SOURCE_DIR}/tests")
    register_test(${name} ${name})
  endforeach()
  target_include_directories(compatibility_${release}_released_header BEFORE PRIVATE ${header_folder})
  # Linted once.
  set_target_properties(compatibility_${release}_current_header PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

add_caller(0.1.0 caller.c release)
add_caller(0.2.0 caller-0.2.0.c release/0.2.0)

# Names are the same in every build, and its many short runs are slow under the sanitizers.
if(NOT APSP_SANITIZE)
  register_test(compatibility_program Python3::Interpreter
                ${CMAKE_CURRENT_SOURCE_DIR}/test_program.py)
endif()
