sortie_library(bake . shared PUBLIC sortie::level sortie::content sortie::nav
    PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::sodium
        recast::Recast Threads::Threads
    COLD ^import/)
