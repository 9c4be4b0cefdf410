# The manual, and the Debian package: cpack --config build/CPackConfig.cmake
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/gauntlet)
install(DIRECTORY docs results DESTINATION share/doc/gauntlet)
# What the manual links to keeps its place beside it.
install(DIRECTORY scripts/fan-out DESTINATION share/doc/gauntlet/scripts USE_SOURCE_PERMISSIONS)
file(GLOB linked_files RELATIVE ${PROJECT_SOURCE_DIR} solvers/*/README.md)
foreach(file ${linked_files} runner/languages.toml .github/workflows/nightly.yml)
  cmake_path(GET file PARENT_PATH folder)
  install(FILES ${file} DESTINATION share/doc/gauntlet/${folder})
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The gauntlet authors")
set(CPACK_PACKAGE_DESCRIPTION "Finds the small input on which a program fails, and judges and times it against limits.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The built-in problems are sources, compiled on first use like anyone's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang, default-jdk-headless, fp-compiler, golang-go, nodejs, pypy3, rustc")
include(CPack)
