#include "shared/level/links.hpp"

namespace sortie {

bool LinkLimits::allow(const Link& link) const {
    if (link.found != 0 && !leaps) return false;
    const float rise = link.rise();
    switch (link.kind) {
        case LinkKind::drop: return -rise <= max_drop;
        case LinkKind::clamber:
            return link.landing.y - link.to.y <= max_drop &&
                   (rise <= jump_height || (rise >= least_climb && rise <= greatest_climb));
        case LinkKind::jump: {
            if (jump_height <= 0 || rise >= jump_height || -rise > max_drop) return false;
            // It leaves a tick early, and must land with something to spare.
            constexpr float margin = 0.3F;
            const float aloft = std::sqrt(2 * jump_height / gravity) +
                                std::sqrt(2 * (jump_height - rise) / gravity);
            const float run_up = length(flat(link.take_off - link.from));
            const float pace = std::min(speed, std::sqrt(2 * acceleration * run_up));
            return pace * aloft >= length(flat(link.landing - link.take_off)) + margin;
        }
        default: return true;
    }
}

}  // namespace sortie
