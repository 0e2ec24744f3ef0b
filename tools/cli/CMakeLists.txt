sortie_library(cli . PUBLIC sortie::core
    PRIVATE sortie::game sortie::replays sortie::loadtest sortie::bench sortie::viewer CLI11::CLI11)
