#include "shared/rules/combat/patterns/bulletml/trace.hpp"

#include "shared/core/error.hpp"

namespace sortie::bulletml {

Trace trace(const Document& script, const std::string& file, int frames,
            const Surroundings& surroundings, Random random, std::int64_t* work) {
    Swarm swarm = Swarm::start(script, random);
    while (swarm.frame < frames && (!work || *work > 0)) {
        const FrameResult result = swarm.run_frame(script, surroundings);
        if (work) *work -= result.steps + std::ssize(swarm.bullets);
        if (swarm.overrun != Overrun::none) {
            throw InputError{"{}: in frame {}, {}", file, swarm.frame, explain(swarm.overrun)};
        }
        swarm.sweep_out();
    }
    Trace result{swarm.fired};
    for (const Bullet& bullet : swarm.bullets) {
        if (bullet.serial != 0) result.bullets.push_back(bullet.position);
    }
    return result;
}

}  // namespace sortie::bulletml
