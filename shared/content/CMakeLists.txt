sortie_library(content . shared PUBLIC sortie::core PRIVATE sortie::schemas tomlplusplus::tomlplusplus
    COLD .cpp)
