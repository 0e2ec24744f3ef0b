sortie_library(sim . sim PUBLIC sortie::rules sortie::nav
    PRIVATE sortie::schemas PkgConfig::bullet PkgConfig::zstd
    COLD ^campaign/ "^state/(save|world_check|world_descriptor)" "^mode/(checkpoints|populate)"
        ^scene/furnish ^testing/ ^script/script_check
        "^replay/(chunks|embedded_game|fingerprint|framing|replay_reader|saved_game|verify)")
sortie_add_lua(sortie_sim)

# Only Bullet calls the functions of libm.cpp, so the linker must be told to keep and export them.
# A shared library would thereby replace those of the program that loads it.
foreach(function sinf cosf sincosf asinf acosf atan2f powf)
    set(keep "LINKER:--undefined=${function},--export-dynamic-symbol=${function}")
    target_link_options(sortie_sim INTERFACE
        "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${keep}>")
endforeach()
