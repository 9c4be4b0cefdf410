gauntlet_library(runner FOLDERS build exec linux linux/fast LINK gauntlet_base PkgConfig::seccomp)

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
