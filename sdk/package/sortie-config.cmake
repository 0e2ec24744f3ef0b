# find_package(sortie) gives sortie::c, the C API, which needs no other package.
# The component cxx adds sortie::client, sortie::sim and sortie::game, and finds what they link.
include("${CMAKE_CURRENT_LIST_DIR}/sortie-c.cmake")

foreach(sortie_component IN LISTS sortie_FIND_COMPONENTS)
    if(sortie_component STREQUAL "cxx" AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/sortie-cxx.cmake")
        include("${CMAKE_CURRENT_LIST_DIR}/library_dependencies.cmake")
        include("${CMAKE_CURRENT_LIST_DIR}/sortie-cxx.cmake")
        set(sortie_cxx_FOUND TRUE)
    elseif(sortie_FIND_REQUIRED_${sortie_component})
        set(sortie_FOUND FALSE)
        set(sortie_NOT_FOUND_MESSAGE
            "it has no component '${sortie_component}', only 'cxx' if it is not from an SDK archive")
    endif()
endforeach()
