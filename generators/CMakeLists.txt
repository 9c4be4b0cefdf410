# Without this, the sanitized property tests take many minutes.
set(GAUNTLET_SANITIZED_OPTIMISATION -O1)
gauntlet_library(generators COLD infer statement "language/(digit_groups|lexer|parse.*|resolve.*|set_slips)" LINK gauntlet_base Boost::headers)
target_link_libraries(gauntlet_generators PRIVATE PkgConfig::statements)

# scripts/fuzz sets this, in a build of its own with clang.
if(GAUNTLET_FUZZ)
  get_target_property(sources gauntlet_generators SOURCES)
  list(FILTER sources EXCLUDE REGEX "/generators/(shrink|infer|statement)/")
  add_library(fuzzed_generators STATIC ${sources})
  target_link_libraries(fuzzed_generators PUBLIC gauntlet_base Boost::headers)
  foreach(target spec_fuzz input_fuzz)
    add_executable(${target} fuzz/${target}.cpp)
    target_link_libraries(${target} PRIVATE fuzzed_generators -fsanitize=fuzzer)
  endforeach()
endif()
