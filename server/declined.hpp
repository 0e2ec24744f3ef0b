#pragma once

#include "shared/core/error.hpp"

namespace sortie {

/// A request that is well formed, and that the server cannot meet as things stand.
class Declined : public InputError {
public:
    // These are HTTP's statuses.
    static constexpr unsigned not_found = 404;
    static constexpr unsigned conflict = 409;
    static constexpr unsigned unavailable = 503;

    template <class... Args>
    Declined(unsigned status, fmt::format_string<Args...> format, Args&&... args)
        : InputError(format, std::forward<Args>(args)...), status_(status) {}

    unsigned status() const { return status_; }

private:
    unsigned status_;
};

}  // namespace sortie
