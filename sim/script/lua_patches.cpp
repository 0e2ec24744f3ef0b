// Lua calls these instead of the functions that they are named after. See cmake/lua.cmake.

#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <numbers>

#include <lua.hpp>

#include "shared/core/math.hpp"

static_assert(LUA_VERSION_NUM == 504, "this file and bytecode.cpp know the insides of Lua 5.4");

namespace {

/// Powers that are whole come out exact, as people expect of 2^10.
double exact_pow(double base, double exponent) {
    if (exponent == 0.5) return std::sqrt(base);
    if (exponent != std::floor(exponent) || std::abs(exponent) > 4096)
        return sortie::math::pow(base, exponent);
    double product = 1;
    for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits >>= 1U) {
        if ((bits & 1U) != 0) product *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / product : product;
}

double exact_log(double x, double base, double log_of_base) {
    const double near = sortie::math::log(x) / log_of_base;
    return exact_pow(base, std::round(near)) == x ? std::round(near) : near;
}

/// Lua formats one value at a time, through this. An address differs from process to process, and
/// the sign of a NaN from one kind of CPU to another.
int format_one(char* text, std::size_t size, const char* format, std::va_list values) {
    const char conversion = format[std::strlen(format) - 1];
    if (conversion == 'p') return std::snprintf(text, size, "(no address)");
    if (std::strchr("aAeEfFgG", conversion) == nullptr || std::strchr(format, '%') == nullptr)
        return std::vsnprintf(text, size, format, values);
    const double number = va_arg(values, double);
    return std::snprintf(text, size, format, std::isnan(number) ? std::abs(number) : number);
}

}  // namespace

// NOLINTBEGIN(modernize-avoid-variadic-functions,readability-identifier-naming): Lua sets these.
extern "C" {

// The system's Lua is compiled for programs, and so cannot reach another library's variables from a
// shared one.
std::FILE* sortie_lua_stdin = stdin;
std::FILE* sortie_lua_stdout = stdout;
std::FILE* sortie_lua_stderr = stderr;

double sortie_lua_sin(double x) {
    return sortie::math::sin_cos(x).sin;
}
double sortie_lua_cos(double x) {
    return sortie::math::sin_cos(x).cos;
}
double sortie_lua_tan(double x) {
    return sortie_lua_sin(x) / sortie_lua_cos(x);
}
double sortie_lua_sinh(double x) {
    return (sortie::math::exp(x) - sortie::math::exp(-x)) / 2;
}
double sortie_lua_cosh(double x) {
    return (sortie::math::exp(x) + sortie::math::exp(-x)) / 2;
}
double sortie_lua_tanh(double x) {
    return 1 - 2 / (sortie::math::exp(2 * x) + 1);
}
double sortie_lua_asin(double x) {
    return sortie::math::asin(x);
}
double sortie_lua_acos(double x) {
    return sortie::math::acos(x);
}
double sortie_lua_atan2(double y, double x) {
    return sortie::math::atan2(y, x);
}
double sortie_lua_exp(double x) {
    return sortie::math::exp(x);
}
double sortie_lua_log(double x) {
    return sortie::math::log(x);
}
double sortie_lua_log2(double x) {
    return exact_log(x, 2, std::numbers::ln2);
}
double sortie_lua_log10(double x) {
    return exact_log(x, 10, std::numbers::ln10);
}
double sortie_lua_pow(double base, double exponent) {
    return exact_pow(base, exponent);
}

int sortie_lua_snprintf(char* text, std::size_t size, const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    const int length = format_one(text, size, format, values);
    va_end(values);
    return length;
}

int sortie_lua_snprintf_chk(char* text, std::size_t size, int /*flag*/, std::size_t /*room*/,
                            const char* format, ...) {
    std::va_list values;
    va_start(values, format);
    const int length = format_one(text, size, format, values);
    va_end(values);
    return length;
}

}  // extern "C"

// These are Lua's own, from ltable.h and lobject.h, which Debian does not install.
struct Table;
struct TValue {
    lua_Integer value;
    unsigned char tag;
};
const TValue* luaH_getint(Table* table, lua_Integer key);

/// Gives the length of a table. Where there are holes, Lua's own answer depends on how the table
/// lies in memory, and so on addresses. This one depends only on what the table holds.
lua_Unsigned luaH_getn(Table* table) {
    const auto holds = [&](lua_Unsigned key) {
        return (luaH_getint(table, static_cast<lua_Integer>(key))->tag & 0x0FU) != LUA_TNIL;
    };
    lua_Unsigned present = 0;
    lua_Unsigned absent = 1;
    for (; absent <= LUA_MAXINTEGER && holds(absent); absent *= 2) present = absent;
    while (absent - present > 1) {
        const lua_Unsigned middle = present + (absent - present) / 2;
        (holds(middle) ? present : absent) = middle;
    }
    return present;
}
// NOLINTEND(modernize-avoid-variadic-functions,readability-identifier-naming)
