sortie_library(rules . PUBLIC sortie::content sortie::level PRIVATE pugixml::pugixml)
