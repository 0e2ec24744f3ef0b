sortie_library(nav . shared PUBLIC sortie::level PRIVATE recast::Detour)
