gauntlet_library(generators FOLDERS language walk draw shrink infer LINK gauntlet_base Boost::headers)
