sortie_library(level . PUBLIC sortie::core PRIVATE sortie::schemas PkgConfig::bullet)
