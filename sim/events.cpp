#include "sim/events.hpp"

#include <stdexcept>

namespace sortie {

void Events::clear() {
    for_each_field<Events>([&](std::string_view /*name*/, auto list) { (this->*list).clear(); });
}

void Events::close() {
    std::string_view late;
    for_each_field<Events>([&](std::string_view name, auto list) {
        if (!(this->*list).close()) late = name;
    });
    if (!late.empty())
        throw std::logic_error{"an event of the kind '" + std::string{late} +
                               "' was emitted after a system had read that list"};
}

}  // namespace sortie
