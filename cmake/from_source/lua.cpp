// The parts of Lua that scripts need, as C++, so that its errors are exceptions. Whatever would
// differ from one machine to the next is led to sim/script/lua_patches.cpp, as ../lua.cmake does.

#define LUA_COMPAT_5_3
#define LUA_CORE
#define LUA_LIB
#define lvm_c

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <lua.hpp>

extern "C" {
double sortie_lua_acos(double x);
double sortie_lua_asin(double x);
double sortie_lua_atan2(double y, double x);
double sortie_lua_cos(double x);
double sortie_lua_cosh(double x);
double sortie_lua_exp(double x);
double sortie_lua_log(double x);
double sortie_lua_log10(double x);
double sortie_lua_log2(double x);
double sortie_lua_pow(double base, double exponent);
double sortie_lua_sin(double x);
double sortie_lua_sinh(double x);
double sortie_lua_tan(double x);
double sortie_lua_tanh(double x);
int sortie_lua_snprintf(char* text, std::size_t size, const char* format, ...);
}

// clang-format off: the order matters.
#include <math.h>
#include <stdlib.h>

#define acos sortie_lua_acos
#define asin sortie_lua_asin
#define atan2 sortie_lua_atan2
#define cos sortie_lua_cos
#define cosh sortie_lua_cosh
#define exp sortie_lua_exp
#define log sortie_lua_log
#define log10 sortie_lua_log10
#define log2 sortie_lua_log2
#define pow sortie_lua_pow
#define sin sortie_lua_sin
#define sinh sortie_lua_sinh
#define tan sortie_lua_tan
#define tanh sortie_lua_tanh
#define snprintf sortie_lua_snprintf
// A game may have set a locale.
#define strcoll strcmp

#include <ltable.h>
#define luaH_getn luaH_getn_by_layout
#include <ltable.c>
#undef luaH_getn

#include <lapi.c>
#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <ltm.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>

#include <lauxlib.c>
#include <lbaselib.c>
#include <lmathlib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>
// clang-format on
