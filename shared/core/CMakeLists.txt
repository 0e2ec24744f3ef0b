sortie_library(core . shared PUBLIC Boost::headers fmt::fmt PRIVATE PkgConfig::sodium PkgConfig::xxhash
    Threads::Threads)

include(CheckLibraryExists)
if(NOT SORTIE_FROM_SOURCE)
    check_library_exists(xxhash XXH3_64bits_update_dispatch "${xxhash_LIBDIR}" XXH_HAS_DISPATCH)
endif()
if(XXH_HAS_DISPATCH)
    target_compile_definitions(sortie_core PRIVATE SORTIE_XXH_DISPATCH)
endif()
