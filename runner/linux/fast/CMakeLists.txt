file(READ python_server.py python_server)
file(CONFIGURE OUTPUT python_server.inc CONTENT "R\"python(@python_server@)python\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS python_server.py)

# Compiled when first needed, by the JDK that runs the program.
file(GLOB jvm_sources CONFIGURE_DEPENDS jvm/*.java)
foreach(source ${jvm_sources})
  cmake_path(GET source FILENAME name)
  configure_file(${source} ${PROJECT_BINARY_DIR}/libexec/gauntlet/jvm/${name} COPYONLY)
endforeach()
install(FILES ${jvm_sources} DESTINATION libexec/gauntlet/jvm)
