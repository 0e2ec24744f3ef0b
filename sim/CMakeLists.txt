sortie_library(sim . sim PUBLIC sortie::rules sortie::nav
    PRIVATE sortie::schemas PkgConfig::bullet PkgConfig::zstd)

# Only Bullet calls the functions of libm.cpp, so the linker must be told to keep and export them.
foreach(function sinf cosf sincosf asinf acosf atan2f powf)
    target_link_options(sortie_sim INTERFACE
        "LINKER:--undefined=${function},--export-dynamic-symbol=${function}")
endforeach()
