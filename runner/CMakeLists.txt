gauntlet_library(runner FOLDERS fast LINK gauntlet_base PkgConfig::seccomp)

file(READ languages.toml languages)
file(CONFIGURE OUTPUT languages.inc CONTENT "R\"toml(@languages@)toml\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS languages.toml)
target_include_directories(gauntlet_runner PRIVATE ${PROJECT_BINARY_DIR})

# Static and never sanitized: its size is the floor of every memory figure.
add_executable(warden warden/main.cpp warden/nameless_file.cpp warden/process_tree.cpp warden/spawn.cpp
                      warden/watch.cpp)
target_include_directories(warden PRIVATE ${PROJECT_SOURCE_DIR})
target_link_options(warden PRIVATE -static -Wl,--gc-sections)
set_target_properties(warden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gauntlet)
add_dependencies(gauntlet_runner warden)
install(TARGETS warden DESTINATION libexec/gauntlet)

add_subdirectory(fast)
