gauntlet_library(cases COLD finding_store inferred_spec tests LINK gauntlet_judge)
