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
if(GAUNTLET_WERROR)
  add_compile_options(-Werror)
endif()

add_library(gauntlet_options INTERFACE)
target_include_directories(gauntlet_options INTERFACE ${PROJECT_SOURCE_DIR})
if(GAUNTLET_SANITIZE)
  target_compile_options(gauntlet_options INTERFACE -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_definitions(gauntlet_options INTERFACE _GLIBCXX_ASSERTIONS)
  target_link_options(gauntlet_options INTERFACE -fsanitize=address,undefined)
endif()

# Most of a file's compile time goes to the standard library, which a batch of files instantiates once.
function(gauntlet_batch target)
  if(NOT GAUNTLET_UNITY )
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
  # In a batch a file sees its neighbours' private names, and g++ takes it for a header.
  target_compile_options(${target} PRIVATE -Wno-shadow
                         "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-subobject-linkage>")
endfunction()

# Everything that the sanitizer preset builds and runs.
add_custom_target(unit_tests)

# gauntlet_test(NAME SOURCES file... [LINK library...] [LABEL label]): one GoogleTest binary.
function(gauntlet_test name)
  cmake_parse_arguments(ARG "" "LABEL" "SOURCES;LINK" ${ARGN})
  if(NOT BUILD_TESTING OR NOT ARG_SOURCES)
    return()
  endif()
  if(NOT ARG_LABEL)
    set(ARG_LABEL unit)
  endif()
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE gauntlet_options ${ARG_LINK} GTest::gmock GTest::gtest_main rapidcheck)
  target_compile_definitions(${name} PRIVATE GAUNTLET_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${ARG_LABEL} TIMEOUT 600)
  if(ARG_LABEL STREQUAL "unit")
    add_dependencies(unit_tests ${name})
  endif()
endfunction()

# gauntlet_library(NAME [FOLDERS subfolder...] [LINK library...]): the library gauntlet_NAME from the
# sources of this folder and the named subfolders, and NAME_test from their x_test.cpp files.
function(gauntlet_library name)
  cmake_parse_arguments(ARG "" "" "FOLDERS;LINK" ${ARGN})
  list(TRANSFORM ARG_FOLDERS APPEND "/*.cpp")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${ARG_FOLDERS})
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")
  add_library(gauntlet_${name} STATIC ${sources})
  target_link_libraries(gauntlet_${name} PUBLIC gauntlet_options ${ARG_LINK})
  gauntlet_batch(gauntlet_${name})
  gauntlet_test(${name}_test SOURCES ${tests} LINK gauntlet_${name})
  if(TARGET ${name}_test)
    # Unit tests of the harness spend their time in the library, and compile twice as fast this way.
    target_compile_options(${name}_test PRIVATE -O0)
    gauntlet_batch(${name}_test)
  endif()
endfunction()

# gauntlet_benchmark(NAME SOURCES file... [LINK library...]): one Google Benchmark binary.
function(gauntlet_benchmark name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  if(GAUNTLET_BENCHMARKS)
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE gauntlet_options ${ARG_LINK} benchmark::benchmark_main)
  endif()
endfunction()
