#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/core.h>

namespace sortie {

/// Input from outside that cannot be used. The message names the cause and, if it can, the mend.
/// It is always safe to print: whatever outside text it quotes has its control characters escaped.
class InputError : public std::runtime_error {
public:
    /// Formats one cause, on one line.
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(one_line(fmt::format(format, std::forward<Args>(args)...))) {}

    /// Lists several causes, one on each line.
    explicit InputError(std::span<const std::string> causes);

private:
    static std::string one_line(const std::string& cause);
};

}  // namespace sortie
