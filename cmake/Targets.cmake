# How every library, test and benchmark of the project is built.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Judges build with -O2, so the benchmarks of the solvers must too.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # g++ 12 sees overlap in plain std::string code
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Arithmetic as on x86-64, so that a seed gives the same input on every machine.
  add_compile_options(-fsigned-char -ffp-contract=off)
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)  # notes about linking with the code of g++ 9
endif()
if(GAUNTLET_WERROR)
  add_compile_options(-Werror)
endif()

add_library(gauntlet_options INTERFACE)
target_include_directories(gauntlet_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(gauntlet_options INTERFACE Threads::Threads)
if(GAUNTLET_SANITIZE)
  target_compile_options(gauntlet_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_definitions(gauntlet_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(gauntlet_options INTERFACE -fsanitize=address,undefined)
endif()

if(BUILD_TESTING)
  add_library(gauntlet_test_options INTERFACE)
  target_link_libraries(gauntlet_test_options INTERFACE gauntlet_options fmt::fmt GTest::gmock rapidcheck)
  target_compile_definitions(gauntlet_test_options INTERFACE GAUNTLET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/BuildTime.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ThreadTests.cmake)

# Everything that the sanitizer preset builds and runs.
add_custom_target(unit_tests)

# gauntlet_test(NAME SOURCES file... [HOT] [LINK library...] [LABEL label]): one GoogleTest binary.
# HOT is for tests that spend their time in their own files and headers.
function(gauntlet_test name)
  cmake_parse_arguments(ARG "HOT" "LABEL" "SOURCES;LINK" ${ARGN})
  if(NOT BUILD_TESTING OR NOT ARG_SOURCES)
    return()
  endif()
  if(NOT ARG_LABEL)
    set(ARG_LABEL unit)
  endif()
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LINK} gauntlet_test_options GTest::gtest_main)
  if(ARG_HOT)
    target_sources(${name} PRIVATE ${ARG_SOURCES})
  else()
    gauntlet_sources(${name} COLD ${ARG_SOURCES})
  endif()
  gauntlet_precompiled(${name} test_headers)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${ARG_LABEL} TIMEOUT 600)
  if(ARG_LABEL STREQUAL "unit")
    add_dependencies(unit_tests ${name})
  endif()
endfunction()

# gauntlet_library(NAME [COLD [path...]] [LINK library...]) builds this folder and its subfolders:
#   x_test.cpp   into NAME_test
#   fake_x.cpp   into gauntlet_NAME_fakes, which the tests of this folder and of later ones get
#   the rest     into gauntlet_NAME
# COLD names the subfolders and files (without .cpp) whose speed does not matter; alone it means all.
function(gauntlet_library name)
  cmake_parse_arguments(ARG "" "" "COLD;LINK" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  # Test data, and programs with targets of their own.
  list(FILTER sources EXCLUDE REGEX "(^|/)(data|fuzz|hardening|warden|[a-z_]*runtime)/|^main[.]cpp$")
  gauntlet_take(sources tests "_test[.]cpp$")
  gauntlet_take(sources fakes "(^|/)(fake_[^/]*|test_support)[.]cpp$")
  set(cold)
  if("COLD" IN_LIST ARG_KEYWORDS_MISSING_VALUES)
    gauntlet_take(sources cold ".")
  elseif(ARG_COLD)
    list(JOIN ARG_COLD "|" paths)
    gauntlet_take(sources cold "^(${paths})(/|[.]cpp$)")
  endif()

  add_library(gauntlet_${name} STATIC)
  target_link_libraries(gauntlet_${name} PUBLIC gauntlet_options ${ARG_LINK})
  gauntlet_sources(gauntlet_${name} HOT ${sources})
  gauntlet_sources(gauntlet_${name} COLD ${cold})
  gauntlet_precompiled(gauntlet_${name} library_headers)

  get_property(known_fakes GLOBAL PROPERTY gauntlet_fakes)
  if(BUILD_TESTING AND fakes)
    add_library(gauntlet_${name}_fakes STATIC)
    target_link_libraries(gauntlet_${name}_fakes PUBLIC gauntlet_${name} ${known_fakes} gauntlet_test_options)
    gauntlet_sources(gauntlet_${name}_fakes COLD ${fakes})
    gauntlet_precompiled(gauntlet_${name}_fakes test_headers)
    list(PREPEND known_fakes gauntlet_${name}_fakes)
    set_property(GLOBAL PROPERTY gauntlet_fakes ${known_fakes})
  endif()
  gauntlet_test(${name}_test SOURCES ${tests} LINK ${known_fakes} gauntlet_${name})
  gauntlet_thread_test(${name})
endfunction()

# Moves the items that match a pattern from one list to another.
macro(gauntlet_take from into pattern)
  set(${into} ${${from}})
  list(FILTER ${into} INCLUDE REGEX "${pattern}")
  list(FILTER ${from} EXCLUDE REGEX "${pattern}")
endmacro()

# gauntlet_benchmark(NAME SOURCES file... [LINK library...]): one Google Benchmark binary.
function(gauntlet_benchmark name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  if(GAUNTLET_BENCHMARKS)
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE gauntlet_options ${ARG_LINK} benchmark::benchmark_main)
  endif()
endfunction()
