file(READ fork_server.py python_server)
file(CONFIGURE OUTPUT fork_server.inc CONTENT "R\"python(@python_server@)python\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fork_server.py)
