gauntlet_library(findings COLD advice describe evidence explain failure finding ledger outcome LINK gauntlet_cases)
