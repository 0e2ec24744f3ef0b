sortie_library(bench . sim PUBLIC sortie::bots
    PRIVATE sortie::daemon PkgConfig::bullet recast::DetourCrowd recast::Detour)
