# sortie_embed(TARGET FOLDER OUTPUT)
#
# Writes OUTPUT, which TARGET can include: a {"path", "contents"} pair for each file under FOLDER.
function(sortie_embed target folder output)
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
    set(entries "")
    # MSVC takes a long literal only in pieces.
    string(REPEAT .... 1000 piece)
    foreach(path IN LISTS paths)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${path}")
        file(READ "${folder}/${path}" hex HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
        string(REGEX REPLACE "${piece}" "\\0\" \"" escaped "${escaped}")
        string(APPEND entries "{\"${path}\", \"${escaped}\"sv},\n")
    endforeach()
    set(generated "${CMAKE_CURRENT_BINARY_DIR}/embedded")
    file(CONFIGURE OUTPUT "${generated}/${output}" CONTENT "@entries@" @ONLY)
    target_include_directories(${target} SYSTEM PRIVATE "${generated}")
endfunction()
