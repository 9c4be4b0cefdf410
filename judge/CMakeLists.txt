gauntlet_library(judge COLD diagnosis programs checkers LINK gauntlet_problem)
