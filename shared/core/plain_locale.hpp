#pragma once

#include <clocale>
#include <string>
#include <string_view>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace sortie {

/// The order of strings and the text of numbers follow the locale, which a game engine may set.
/// While this lasts, the thread has the C locale.
class PlainLocale {
public:
    PlainLocale(const PlainLocale&) = delete;
    PlainLocale& operator=(const PlainLocale&) = delete;

#ifdef _WIN32
    PlainLocale() {
        const char* present = std::setlocale(LC_ALL, nullptr);
        if (!present || std::string_view{present} == "C") return;
        previous_ = present;
        sharing_ = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
        // An old runtime has one locale for all threads, which must then be left alone.
        if (sharing_ != unchanged) std::setlocale(LC_ALL, "C");
    }
    ~PlainLocale() {
        if (sharing_ == unchanged) return;
        std::setlocale(LC_ALL, previous_.c_str());
        _configthreadlocale(sharing_);
    }

private:
    static constexpr int unchanged = -1;
    int sharing_ = unchanged;
    std::string previous_;
#else
    PlainLocale() {
        static auto* const plain = newlocale(LC_ALL_MASK, "C", nullptr);
        previous_ = uselocale(plain);
    }
    ~PlainLocale() { uselocale(previous_); }

private:
    locale_t previous_;
#endif
};

}  // namespace sortie
