sortie_library(client . PUBLIC sortie::replication sortie::transport)
