set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(WIN32)
    add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX NOGDI)
endif()
if(MSVC)
    # /fp:precise fuses nothing from Visual Studio 2022 on. Lua throws through C functions, which
    # the usual /EHsc takes to be impossible.
    add_compile_options(/fp:precise /EHs /EHc- /bigobj /permissive- /utf-8 /Zc:__cplusplus
        /Zc:preprocessor)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
    return()
endif()
if(MINGW)
    add_compile_options(-Wa,-mbig-obj)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    add_compile_options(-fsigned-char -Wno-psabi)  # A char is signed on x86-64.
endif()

# A fused multiply-add rounds once instead of twice, so it would change the bits from CPU to CPU.
# Dropping errno changes no result, and lets sqrt be one instruction.
add_compile_options(-ffp-contract=off -fno-math-errno)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)  # GCC 12 raises it falsely inside std::string.
endif()
# GCC takes each source of a batch for a header.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
if(SORTIE_WERROR)
    add_compile_options(-Werror)
endif()

if(SORTIE_SANITIZE)
    # Bullet and Detour are shared libraries whose classes we derive from, which vptr misjudges.
    set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
    add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS ${sanitizers})
    add_link_options(${sanitizers})
endif()
if(SORTIE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
