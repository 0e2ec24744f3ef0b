sortie_library(bench . PUBLIC sortie::bots PRIVATE PkgConfig::bullet recast::DetourCrowd recast::Detour)
