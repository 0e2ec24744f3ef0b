#include "sdk/c/standard_environment.hpp"

namespace sortie::c_api {

StandardEnvironment::StandardEnvironment() {
#ifdef _WIN32
    const char* present = std::setlocale(LC_ALL, nullptr);
    if (present && std::string_view{present} != "C") {
        locale_ = present;
        sharing_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
        // An old runtime has one locale for all threads, which must then be left alone.
        if (sharing_ != -1) std::setlocale(LC_ALL, "C");
    }
#else
    static auto* const classic = newlocale(LC_ALL_MASK, "C", nullptr);
    locale_ = uselocale(classic);
#endif
    std::fegetenv(&arithmetic_);
    std::fesetenv(FE_DFL_ENV);
}

StandardEnvironment::~StandardEnvironment() {
    std::fesetenv(&arithmetic_);
#ifdef _WIN32
    if (locale_.empty() || sharing_ == -1) return;
    std::setlocale(LC_ALL, locale_.c_str());
    _configthreadlocale(sharing_);
#else
    uselocale(locale_);
#endif
}

}  // namespace sortie::c_api
