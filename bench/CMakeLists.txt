# A problem's own benchmark sits in its folder under solvers/.
if(NOT GAUNTLET_BENCHMARKS)
  return()
endif()

gauntlet_benchmark(reader_bench SOURCES reader_bench.cpp)
gauntlet_benchmark(harness_spec_bench SOURCES harness_spec_bench.cpp LINK gauntlet_generators)
