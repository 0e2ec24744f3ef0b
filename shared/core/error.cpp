#include "shared/core/error.hpp"

#include "shared/core/text.hpp"

namespace sortie {
namespace {

std::string line_each(std::span<const std::string> causes) {
    std::string message;
    for (const std::string& cause : causes) {
        if (!message.empty()) message += '\n';
        message += printable(cause);
    }
    return message;
}

}  // namespace

InputError::InputError(std::span<const std::string> causes)
    : std::runtime_error(line_each(causes)) {}

std::string InputError::one_line(const std::string& cause) {
    return printable(cause);
}

}  // namespace sortie
