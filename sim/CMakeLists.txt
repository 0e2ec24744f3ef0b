# From source, Bullet calls libm.cpp under other names, and it is compiled with Bullet.
if(SORTIE_FROM_SOURCE)
    set(libm "${CMAKE_CURRENT_SOURCE_DIR}/libm.cpp")
endif()
sortie_library(sim . sim WITHOUT ${libm} PUBLIC sortie::rules sortie::nav
    PRIVATE sortie::schemas PkgConfig::bullet PkgConfig::zstd
    COLD ^campaign/ "^state/(save|world_check|world_descriptor)" "^mode/(checkpoints|populate)"
        ^scene/furnish ^testing/ ^script/script_check
        "^replay/(chunks|embedded_game|fingerprint|framing|replay_reader|saved_game|verify)")
sortie_add_lua(sortie_sim)
if(SORTIE_FROM_SOURCE)
    return()
endif()

# Only Bullet calls the functions of libm.cpp, so the linker must be told to keep and export them.
# A shared library would thereby replace those of the program that loads it.
foreach(function sinf cosf sincosf asinf acosf atan2f powf)
    set(keep "LINKER:--undefined=${function},--export-dynamic-symbol=${function}")
    target_link_options(sortie_sim INTERFACE
        "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${keep}>")
endforeach()
