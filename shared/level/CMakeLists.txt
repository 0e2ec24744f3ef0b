sortie_library(level . shared PUBLIC sortie::core PRIVATE sortie::schemas PkgConfig::bullet)
