# With GAUNTLET_THREAD_TESTS, the unit tests of the folders that use threads are built a second time, with TSan.
# To keep that cheap, only those folders and the fakes are compiled again; the rest is linked as it is.

set(threaded_folders base judge cases findings stress grading)

if(GAUNTLET_THREAD_TESTS)
  add_library(gauntlet_thread_options INTERFACE)
  target_compile_options(gauntlet_thread_options INTERFACE -fsanitize=thread -Og -g1)
  target_link_options(gauntlet_thread_options INTERFACE -fsanitize=thread)
  target_link_libraries(gauntlet_thread_options INTERFACE gauntlet_test_options)
  gauntlet_headers(thread_headers gauntlet_thread_options <gmock/gmock.h> <gtest/gtest.h>)
endif()

# Compiles a target's sources again, with TSan, for every thread test from here on.
function(gauntlet_instrument original)
  add_library(${original}_tsan OBJECT $<TARGET_PROPERTY:${original},SOURCES>)
  gauntlet_compile_like(${original}_tsan ${original})
  set_property(GLOBAL APPEND PROPERTY gauntlet_instrumented ${original}_tsan ${original})
endfunction()

function(gauntlet_compile_like target original)
  target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:${original},INCLUDE_DIRECTORIES>)
  target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:${original},COMPILE_DEFINITIONS>)
  target_link_libraries(${target} PRIVATE gauntlet_thread_options)
  gauntlet_precompiled(${target} thread_headers)
endfunction()

function(gauntlet_thread_test folder)
  if(NOT GAUNTLET_THREAD_TESTS)
    return()
  endif()
  if(TARGET gauntlet_${folder}_fakes)
    gauntlet_instrument(gauntlet_${folder}_fakes)
  endif()
  if(NOT folder IN_LIST threaded_folders)
    return()
  endif()
  gauntlet_instrument(gauntlet_${folder})
  if(TARGET ${folder}_test)
    add_executable(${folder}_thread_test $<TARGET_PROPERTY:${folder}_test,SOURCES>)
    gauntlet_compile_like(${folder}_thread_test ${folder}_test)
    # The linker takes objects before libraries, so the instrumented code wins.
    get_property(instrumented GLOBAL PROPERTY gauntlet_instrumented)
    target_link_libraries(${folder}_thread_test PRIVATE ${instrumented} GTest::gtest_main)
    # The TSan of g++ 12 cannot start where addresses are as random as on recent kernels.
    add_test(NAME Threads.${folder} COMMAND setarch --addr-no-randomize $<TARGET_FILE:${folder}_thread_test>)
    set_tests_properties(Threads.${folder} PROPERTIES LABELS threads TIMEOUT 600)
  endif()
endfunction()
