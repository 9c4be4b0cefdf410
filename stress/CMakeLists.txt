gauntlet_library(stress LINK gauntlet_judge)
