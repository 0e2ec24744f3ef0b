sortie_library(replication . shared PUBLIC sortie::rules PRIVATE sortie::schemas)
