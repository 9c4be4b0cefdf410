gauntlet_library(cli LINK gauntlet_report)
target_link_libraries(gauntlet_cli PRIVATE Boost::program_options)
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS GAUNTLET_VERSION="${PROJECT_VERSION}")

add_executable(gauntlet main.cpp)
target_link_libraries(gauntlet PRIVATE gauntlet_cli)
install(TARGETS gauntlet DESTINATION bin)

# The build tree has the layout of an installed prefix.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gauntlet)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/solvers ${PROJECT_BINARY_DIR}/share/gauntlet/problems SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/solvers/ DESTINATION share/gauntlet/problems
        REGEX "(_test|_bench|/bench)\\.cpp$|/CMakeLists\\.txt$" EXCLUDE)
