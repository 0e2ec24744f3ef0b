# cmake -D FOLDER=... -D OUTPUT=... -P gather_meanings.cmake
#
# Writes a {"Struct", "field", "comment"} row to OUTPUT for each field, in the headers under FOLDER,
# that has a /// comment above it.
cmake_minimum_required(VERSION 3.25)

set(comment "(\n    /// [^\n]*)+")
set(field "\n    [A-Za-z0-9:]+(<[^\n=]*>)? ([a-z0-9_]+)( =|{|\\\\073)")

file(GLOB_RECURSE headers "${FOLDER}/*.hpp")
set(rows "")
foreach(header IN LISTS headers)
    file(READ "${header}" text)
    # These become C++ escapes, since they would end a string or split a CMake list.
    string(REPLACE "\\" "\\134" text "${text}")
    string(REPLACE "\"" "\\042" text "${text}")
    string(REPLACE ";" "\\073" text "${text}")
    string(REPLACE "[" "\\133" text "${text}")
    string(REPLACE "]" "\\135" text "${text}")
    string(REGEX MATCHALL "\n(struct|class) [A-Za-z0-9]+|${comment}\n[^\n]*" pieces "${text}")
    foreach(piece IN LISTS pieces)
        if(piece MATCHES "^\n(struct|class) (.*)")
            set(struct "${CMAKE_MATCH_2}")
        elseif(piece MATCHES "^\n    /// (.*)${field}")
            set(name "${CMAKE_MATCH_3}")
            string(REPLACE "\n    ///" "" meaning "${CMAKE_MATCH_1}")
            string(APPEND rows "{\"${struct}\", \"${name}\", \"${meaning}\"},\n")
        endif()
    endforeach()
endforeach()
file(WRITE "${OUTPUT}" "${rows}")
