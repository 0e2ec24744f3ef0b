sortie_library(loadtest . tool PUBLIC sortie::bots PRIVATE Threads::Threads)
