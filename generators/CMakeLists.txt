gauntlet_library(generators FOLDERS language walk analysis draw enumerate shrink infer LINK gauntlet_base Boost::headers)
