#pragma once

#include <string>
#include <vector>

#include "shared/core/descriptor.hpp"
#include "shared/core/hash.hpp"

namespace sortie {

struct Difference {
    std::string table;
    EntityId entity;  ///< It is null in a table that is not keyed by entity.
    std::string field;
    std::string left;
    std::string right;
};

/// Gives a line such as "bodies[16385].position.x: 1.5 != 2".
std::string describe(const Difference& difference);

/// Gives the first `most` fields in which two records of one type differ. It compares bits, and so
/// tells 0 from -0, as the world's hash does.
std::vector<Difference> diff(AnyValue left, AnyValue right, std::size_t most);

template <Record State>
std::vector<Difference> diff(const State& left, const State& right, std::size_t most) {
    return diff(AnyValue::of(left), AnyValue::of(right), most);
}

}  // namespace sortie
