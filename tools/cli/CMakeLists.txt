sortie_library(cli . PUBLIC sortie::core
    PRIVATE sortie::game sortie::replays sortie::loadtest sortie::bench CLI11::CLI11)
