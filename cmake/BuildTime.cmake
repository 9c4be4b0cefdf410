# What keeps the build short: precompiled headers, batches of files, and less optimisation for cold code.

# The tests' and the libraries' precompiled headers. Each is compiled once and shared by all their targets.
function(gauntlet_headers name options)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${options} fmt::fmt)
  target_precompile_headers(${name} PRIVATE <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional>
                            <map> <memory> <mutex> <numeric> <optional> <set> <span> <string> <thread> <variant>
                            <vector> <fmt/core.h> ${ARGN})
endfunction()
gauntlet_headers(library_headers gauntlet_options)
if(BUILD_TESTING)
  gauntlet_headers(test_headers gauntlet_test_options <gmock/gmock.h> <gtest/gtest.h>)
endif()

function(gauntlet_precompiled target headers)
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Lets g++ use more memory before it stops to collect its garbage.
  add_compile_options(--param=ggc-min-heapsize=600000)
endif()

# gauntlet_sources(TARGET HOT|COLD file...) adds files of this folder to a target.
function(gauntlet_sources target kind)
  set(files ${ARGN})
  list(TRANSFORM files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(options)
  if(kind STREQUAL "COLD" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # As quick to compile as -O0, and g++, unlike clang, lets it share the precompiled headers of -O2.
    list(APPEND options $<$<CONFIG:Release>:-Og>)
  endif()
  if(GAUNTLET_UNITY AND files)
    string(TOLOWER ${target}_${kind} stem)
    gauntlet_write_batches(files ${stem})
    # In a batch a file sees its neighbours' private names, and g++ takes it for a header.
    list(APPEND options -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>
         $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  if(kind STREQUAL "HOT" AND GAUNTLET_SANITIZE AND GAUNTLET_SANITIZED_OPTIMISATION)
    # A folder sets this for itself. clang then cannot use the precompiled headers.
    list(APPEND options ${GAUNTLET_SANITIZED_OPTIMISATION})
    set_property(SOURCE ${files} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  endif()
  target_sources(${target} PRIVATE ${files})
  set_property(SOURCE ${files} APPEND PROPERTY COMPILE_OPTIONS ${options})
endfunction()

# Replaces a list of files by a few files that include them, so that they instantiate templates once.
# CMake's own unity build cannot give two batches of a target different options.
function(gauntlet_write_batches list stem)
  set(most_in_batch 32)
  list(LENGTH ${list} count)
  math(EXPR batch_count "(${count} + ${most_in_batch} - 1) / ${most_in_batch}")
  math(EXPR size "(${count} + ${batch_count} - 1) / ${batch_count}")
  set(batches)
  foreach(number RANGE 1 ${batch_count})
    math(EXPR first "(${number} - 1) * ${size}")
    list(SUBLIST ${list} ${first} ${size} lines)
    list(TRANSFORM lines REPLACE ".+" "#include \"\\0\"  // NOLINT(bugprone-suspicious-include)\n")
    list(JOIN lines "" text)
    set(batch ${PROJECT_BINARY_DIR}/batches/${stem}_${number}.cpp)
    file(CONFIGURE OUTPUT ${batch} CONTENT "@text@" @ONLY)
    list(APPEND batches ${batch})
  endforeach()
  set(${list} ${batches} PARENT_SCOPE)
endfunction()
