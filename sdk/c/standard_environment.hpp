#pragma once

#include <cfenv>

#include "shared/core/plain_locale.hpp"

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
    PlainLocale locale_;
};

}  // namespace sortie::c_api
