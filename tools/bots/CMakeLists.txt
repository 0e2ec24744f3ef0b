sortie_library(bots . PUBLIC sortie::client sortie::nav sortie::server)
