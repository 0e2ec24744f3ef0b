sortie_library(bake . PUBLIC sortie::level sortie::content sortie::nav
    PRIVATE recast::Recast Threads::Threads)
