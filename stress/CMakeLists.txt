gauntlet_library(stress COLD stress LINK gauntlet_findings)
