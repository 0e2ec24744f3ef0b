sortie_library(bots . sim PUBLIC sortie::client sortie::nav sortie::server)
