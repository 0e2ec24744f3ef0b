#pragma once

#include <cfenv>
#include <clocale>
#include <string>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace sortie::c_api {

/// An engine may flush tiny numbers to zero, or set a locale in which Lua would read and sort text
/// differently. While this lasts, the thread computes as a dedicated server does.
class StandardEnvironment {
public:
    StandardEnvironment();
    StandardEnvironment(const StandardEnvironment&) = delete;
    StandardEnvironment& operator=(const StandardEnvironment&) = delete;
    ~StandardEnvironment();

private:
    std::fenv_t arithmetic_{};
#ifdef _WIN32
    int sharing_ = 0;
    std::string locale_;  // This is empty if it was the C locale already.
#else
    locale_t locale_{};
#endif
};

}  // namespace sortie::c_api
