sortie_library(rules . shared PUBLIC sortie::content sortie::level PRIVATE pugixml::pugixml)
