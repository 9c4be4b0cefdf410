gauntlet_library(timing FOLDERS killers LINK gauntlet_judge)
