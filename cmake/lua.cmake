# Makes one object of the parts of the system's Lua that scripts need. Files, processes and the
# debug library are not linked at all. Whatever would make Lua differ from one process or machine to
# the next is led to sim/script/lua_patches.cpp, and no other code in the program is affected.

find_path(LUA_INCLUDE_DIR lua.hpp PATH_SUFFIXES lua5.4 REQUIRED)
# This build of Lua raises its errors as C++ exceptions, so a binding's destructors run.
find_library(LUA_ARCHIVE liblua5.4-c++.a REQUIRED)

function(sortie_add_lua target)
    set(roots lua_dump luaL_traceback luaopen_base luaopen_math luaopen_string luaopen_table
        luaopen_utf8)
    list(TRANSFORM roots PREPEND -Wl,--undefined=)
    set(renames acos asin atan2 cos cosh exp log log10 log2 pow sin sinh tan tanh snprintf
        __snprintf_chk stdin stdout stderr)
    list(TRANSFORM renames REPLACE "^_*(.+)" "--redefine-sym=\\0=sortie_lua_\\1")

    set(object "${CMAKE_CURRENT_BINARY_DIR}/lua.o")
    add_custom_command(OUTPUT "${object}"
        COMMAND "${CMAKE_C_COMPILER}" -r -nostdlib ${roots} "${LUA_ARCHIVE}" -o "${object}"
        COMMAND "${CMAKE_OBJCOPY}" ${renames} --weaken-symbol=_Z9luaH_getnP5Table "${object}"
        DEPENDS "${LUA_ARCHIVE}" VERBATIM)
    target_sources(${target} PRIVATE "${object}")
    target_include_directories(${target} SYSTEM PRIVATE "${LUA_INCLUDE_DIR}")
endfunction()
