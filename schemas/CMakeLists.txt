file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
set(generated "${PROJECT_BINARY_DIR}/generated")
foreach(schema IN LISTS schemas)
    cmake_path(GET schema STEM stem)
    set(header "${generated}/schemas/${stem}_generated.h")
    add_custom_command(OUTPUT "${header}"
        COMMAND "${FLATC}" --cpp --cpp-std c++17 --scoped-enums -o "${generated}/schemas" "${schema}"
        DEPENDS "${schema}" VERBATIM)
    list(APPEND headers "${header}")
endforeach()

add_library(sortie_schemas INTERFACE ${headers})
add_library(sortie::schemas ALIAS sortie_schemas)
target_include_directories(sortie_schemas SYSTEM INTERFACE "${generated}")
