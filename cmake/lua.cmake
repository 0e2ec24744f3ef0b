# Makes one object of the parts of the system's Lua that scripts need. Files, processes and the
# debug library are not linked at all. Whatever would make Lua differ from one process or machine to
# the next is led to sim/script/lua_patches.cpp, and no other code in the program is affected.

find_path(LUA_INCLUDE_DIR lua.hpp PATH_SUFFIXES lua5.4 REQUIRED)
# This build of Lua raises its errors as C++ exceptions, so a binding's destructors run.
find_library(LUA_ARCHIVE liblua5.4-c++.a REQUIRED)

function(sortie_add_lua target)
    set(roots lua_dump luaL_traceback luaopen_base luaopen_math luaopen_string luaopen_table
        luaopen_utf8)
    set(renames acos asin atan2 cos cosh exp log log10 log2 pow sin sinh tan tanh snprintf
        __snprintf_chk stdin stdout stderr)
    list(TRANSFORM renames REPLACE "^_*(.+)" "--redefine-sym=\\0=sortie_lua_\\1")

    # Debian 13 gives the functions of the API C++ names, where lua.hpp promises those of C.
    execute_process(COMMAND "${CMAKE_NM}" --extern-only --defined-only "${LUA_ARCHIVE}"
        OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "_Z[0-9]+lua(L|open)?_[A-Za-z0-9_]+" symbols "${symbols}")
    foreach(symbol IN LISTS symbols)
        string(REGEX MATCH "^_Z([0-9]+)(.+)" ignored ${symbol})
        string(SUBSTRING ${CMAKE_MATCH_2} 0 ${CMAKE_MATCH_1} name)
        list(TRANSFORM roots REPLACE "^${name}$" ${symbol})
        list(APPEND renames --redefine-sym=${symbol}=${name})
    endforeach()
    list(TRANSFORM roots PREPEND -Wl,--undefined=)

    set(object "${CMAKE_CURRENT_BINARY_DIR}/lua.o")
    add_custom_command(OUTPUT "${object}"
        COMMAND "${CMAKE_C_COMPILER}" -r -nostdlib ${roots} "${LUA_ARCHIVE}" -o "${object}"
        COMMAND "${CMAKE_OBJCOPY}" ${renames} --weaken-symbol=_Z9luaH_getnP5Table "${object}"
        DEPENDS "${LUA_ARCHIVE}" VERBATIM)
    target_sources(${target} PRIVATE "${object}")
    target_include_directories(${target} SYSTEM PRIVATE "${LUA_INCLUDE_DIR}")
endfunction()
