file(READ fork_server.py python_server)
file(CONFIGURE OUTPUT fork_server.inc CONTENT "R\"python(@python_server@)python\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fork_server.py)

# Without the runtime, C and C++ programs are run in fresh processes.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  return()
endif()

# Linked into users' programs, C among them, by any compiler: so never sanitized, and without libstdc++.
file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(fast_runtime STATIC ${sources})
target_include_directories(fast_runtime PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(fast_runtime PRIVATE -O2 -g0 -fPIE -fno-exceptions -fno-rtti -fno-lto -fno-sanitize=all
                       -fno-builtin -fno-stack-protector -fcf-protection=none -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS)
set_target_properties(fast_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gauntlet)
configure_file(runtime/program.ld ${PROJECT_BINARY_DIR}/libexec/gauntlet/program.ld COPYONLY)
add_dependencies(gauntlet_runner fast_runtime)
install(TARGETS fast_runtime DESTINATION libexec/gauntlet)
install(FILES runtime/program.ld DESTINATION libexec/gauntlet)
