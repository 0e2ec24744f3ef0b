sortie_library(transport . shared
    PUBLIC sortie::core
    PRIVATE sortie::schemas PkgConfig::sodium Threads::Threads)
