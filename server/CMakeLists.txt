sortie_library(server . PUBLIC sortie::sim sortie::replication sortie::transport
    PRIVATE spdlog::spdlog PkgConfig::prometheus Threads::Threads)
