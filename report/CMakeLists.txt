gauntlet_library(report COLD LINK gauntlet_nightly)
target_link_libraries(gauntlet_report PUBLIC nlohmann_json::nlohmann_json)
