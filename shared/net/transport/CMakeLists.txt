sortie_library(transport .
    PUBLIC sortie::core
    PRIVATE sortie::schemas PkgConfig::sodium Threads::Threads)
