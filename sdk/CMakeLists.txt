sortie_library(c_api c PUBLIC sortie::client)
target_include_directories(sortie_c_api PUBLIC include)

set(client_layers core content level rules transport replication client)
foreach(layer IN LISTS client_layers ITEMS c_api)
    # These go into a shared library. Without the second flag, that would stop inlining.
    set_target_properties(sortie_${layer} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(sortie_${layer} PRIVATE -fno-semantic-interposition)
endforeach()

# A sanitizer's runtime is linked only into programs.
if(NOT SORTIE_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    include(package/package.cmake)
endif()
