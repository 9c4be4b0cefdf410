gauntlet_library(base LINK fmt::fmt PkgConfig::xxhash Threads::Threads)
target_link_libraries(gauntlet_base PRIVATE tomlplusplus::tomlplusplus)
