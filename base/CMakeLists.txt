gauntlet_library(base LINK fmt::fmt PkgConfig::xxhash Threads::Threads)
