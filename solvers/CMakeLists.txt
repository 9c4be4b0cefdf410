# gauntlet compiles the solvers itself, like anyone's submission. They are built here only for their tests
# and benchmarks, and so that the compiler's warnings and clang-tidy see them.
if(NOT BUILD_TESTING AND NOT GAUNTLET_BENCHMARKS)
  return()
endif()

add_custom_target(solver_programs)
add_custom_target(solver_benchmarks)

# From a folder's sources: x_test.cpp makes its test and x_bench.cpp its benchmark, and every other file is
# a program, built as solver-bin/FOLDER/NAME.
function(gauntlet_solver_folder folder)
  string(MAKE_C_IDENTIFIER ${folder} prefix)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  file(GLOB benchmarks CONFIGURE_DEPENDS ${folder}/*_bench.cpp)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER programs EXCLUDE REGEX "_(test|bench)\\.cpp$")

  gauntlet_test(${prefix}_test SOURCES ${tests} HOT)
  if(benchmarks AND GAUNTLET_BENCHMARKS)
    gauntlet_benchmark(${prefix}_bench SOURCES ${benchmarks})
    add_dependencies(solver_benchmarks ${prefix}_bench)
  endif()
  foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_executable(${prefix}_${name} ${source})
    # A solver must also build on a judge that has only C++17.
    set_target_properties(${prefix}_${name} PROPERTIES CXX_STANDARD 17 OUTPUT_NAME ${name}
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/solver-bin/${folder})
    add_dependencies(solver_programs ${prefix}_${name})
  endforeach()
endfunction()

gauntlet_solver_folder(common)
file(GLOB problem_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */problem.toml)
foreach(problem_file IN LISTS problem_files)
  cmake_path(GET problem_file PARENT_PATH folder)
  gauntlet_solver_folder(${folder})
endforeach()
