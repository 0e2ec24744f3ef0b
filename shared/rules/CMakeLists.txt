sortie_library(rules . shared PUBLIC sortie::content sortie::level PRIVATE pugixml::pugixml
    COLD ^content.cpp ^names ^xml_file ^ai/trees/ /prepare.cpp /document.cpp)
