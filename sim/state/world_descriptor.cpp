#include "sim/world.hpp"

namespace sortie {

const Descriptor& world_descriptor() {
    return descriptor_of<World>;
}

}  // namespace sortie
