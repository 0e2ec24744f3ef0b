sortie_library(c_api c tool PUBLIC sortie::client sortie::server sortie::game)
target_include_directories(sortie_c_api PUBLIC include)

set(client_layers core content level rules transport replication client)

# A sanitizer's runtime is linked only into programs.
if(NOT SORTIE_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    include(package/package.cmake)
    set(SORTIE_GODOT_HEADER "" CACHE FILEPATH "Godot's gdextension_interface.h, for the add-on")
    if(EXISTS "${SORTIE_GODOT_HEADER}")
        add_subdirectory(godot/native)
    endif()
endif()
