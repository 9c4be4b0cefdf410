# A problem's own benchmark sits in its folder under solvers/.
if(NOT GAUNTLET_BENCHMARKS)
  return()
endif()

gauntlet_benchmark(reader_bench SOURCES reader_bench.cpp)
gauntlet_benchmark(harness_spec_bench SOURCES harness_spec_bench.cpp LINK gauntlet_generators)

add_executable(process_bench process_bench.cpp)
target_link_libraries(process_bench PRIVATE gauntlet_options)
target_compile_definitions(process_bench PRIVATE SOLVER_PROGRAMS="${PROJECT_BINARY_DIR}/solver-bin")
add_dependencies(process_bench solver_programs)
