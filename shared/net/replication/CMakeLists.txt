sortie_library(replication . PUBLIC sortie::rules PRIVATE sortie::schemas)
