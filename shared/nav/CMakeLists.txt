sortie_library(nav . PUBLIC sortie::level PRIVATE recast::Detour)
