gauntlet_library(runner LINK gauntlet_base PkgConfig::seccomp)

file(READ languages.toml languages)
file(CONFIGURE OUTPUT languages.inc CONTENT "R\"toml(@languages@)toml\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS languages.toml)
target_include_directories(gauntlet_runner PRIVATE ${PROJECT_BINARY_DIR})

# Static and never sanitized: its size is the floor of every memory figure.
file(GLOB warden_sources CONFIGURE_DEPENDS linux/warden/*.cpp)
add_executable(warden ${warden_sources})
target_include_directories(warden PRIVATE ${PROJECT_SOURCE_DIR})
target_link_options(warden PRIVATE -static -Wl,--gc-sections)
set_target_properties(warden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gauntlet)
add_dependencies(gauntlet_runner warden)
install(TARGETS warden DESTINATION libexec/gauntlet)

add_subdirectory(linux/fast)

# Linked into users' programs, C among them, by any compiler: so never sanitized, and without libstdc++.
function(gauntlet_runtime_library name kind)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} ${kind} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE -O2 -g0 -fno-exceptions -fno-rtti -fno-lto -fno-sanitize=all -fno-builtin
                         -fno-stack-protector -fcf-protection=none -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS)
  set_target_properties(${name} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gauntlet
                                           LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gauntlet)
  add_dependencies(gauntlet_runner ${name})
  install(TARGETS ${name} DESTINATION libexec/gauntlet)
endfunction()

function(gauntlet_runtime name script)
  gauntlet_runtime_library(${name} STATIC ${ARGN})
  target_compile_options(${name} PRIVATE -fPIE)
  cmake_path(GET script FILENAME script_name)
  configure_file(${script} ${PROJECT_BINARY_DIR}/libexec/gauntlet/${script_name} COPYONLY)
  install(FILES ${script} DESTINATION libexec/gauntlet)
endfunction()

# Elsewhere C and C++ programs are run in fresh processes, and hardened by the compiler's flags alone.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  gauntlet_runtime(fast_runtime linux/fast/runtime/linked/program.ld linux/fast/runtime/*.cpp
                   linux/fast/runtime/linked/*.cpp)
  gauntlet_runtime_library(interpreter_runtime MODULE linux/fast/runtime/*.cpp linux/fast/runtime/interpreter/*.cpp)
  target_compile_options(interpreter_runtime PRIVATE -fvisibility=hidden)
  # Binding a symbol later would write to memory that the snapshot has closed.
  target_link_options(interpreter_runtime PRIVATE -fno-sanitize=all -Wl,-z,now,--as-needed)
  gauntlet_runtime(hardening_runtime linux/hardening/code.ld linux/hardening/*.cpp linux/fast/runtime/kernel.cpp)
endif()
