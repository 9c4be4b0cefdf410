gauntlet_library(timing COLD LINK gauntlet_findings)
