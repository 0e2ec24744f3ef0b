sortie_library(loadtest . tool PUBLIC sortie::bots sortie::daemon PRIVATE Threads::Threads)
