sortie_library(cli . tool PUBLIC sortie::core
    PRIVATE sortie::game sortie::replays sortie::loadtest sortie::bench sortie::viewer CLI11::CLI11)
