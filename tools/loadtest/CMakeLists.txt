sortie_library(loadtest . PUBLIC sortie::bots PRIVATE Threads::Threads)
