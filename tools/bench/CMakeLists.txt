sortie_library(bench . sim PUBLIC sortie::bots PRIVATE PkgConfig::bullet recast::DetourCrowd recast::Detour)
