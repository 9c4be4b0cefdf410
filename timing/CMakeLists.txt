gauntlet_library(timing LINK gauntlet_judge)
