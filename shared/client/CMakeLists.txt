sortie_library(client . shared PUBLIC sortie::replication sortie::transport
    PRIVATE Threads::Threads)
