#include "sim/state/save.hpp"

#include "sim/state/column_codec.hpp"

namespace sortie {

std::vector<ColumnTable> world_columns(const World& world) {
    return to_columns(AnyValue{&world_descriptor(), &world});
}

Bytes save_world(const World& world) {
    return encode_columns(world_columns(world));
}

World load_world(const Bytes& bytes) {
    World world;
    read_columns(decode_columns(bytes), world_descriptor(), &world);
    return world;
}

std::vector<Difference> diff_worlds(const World& left, const World& right, std::size_t most) {
    return diff(AnyValue{&world_descriptor(), &left}, AnyValue{&world_descriptor(), &right}, most);
}

}  // namespace sortie
