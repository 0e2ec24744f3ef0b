#include "sim/state/save.hpp"

#include "sim/state/column_codec.hpp"

namespace sortie {

std::vector<ColumnTable> world_columns(const World& world) {
    return to_columns(world);
}

Bytes save_world(const World& world) {
    return encode_columns(world_columns(world));
}

World load_world(const Bytes& bytes) {
    return from_columns<World>(decode_columns(bytes));
}

std::vector<Difference> diff_worlds(const World& left, const World& right, std::size_t most) {
    return diff(left, right, most);
}

}  // namespace sortie
