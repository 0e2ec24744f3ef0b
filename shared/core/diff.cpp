#include "shared/core/diff.hpp"

#include <fmt/format.h>

#include "shared/core/columns.hpp"

namespace sortie {

namespace {

std::string scalar_text(AnyValue value) {
    const Descriptor& type = *value.type;
    const Column column{"", std::string{type.number_type},
                        to_bytes({static_cast<const std::uint8_t*>(value.address), type.size})};
    const std::uint64_t bits = column.bits(0);
    if (bits < type.labels.size()) return std::string{type.labels[bits]};
    if (column.type == "f64") return fmt::to_string(std::bit_cast<double>(bits));
    if (column.type == "f32")
        return fmt::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    return column.type.starts_with('i') ? fmt::to_string(static_cast<std::int64_t>(bits))
                                        : fmt::to_string(bits);
}

/// Compares one top-level field of two records.
struct Differ {
    std::vector<Difference>& found;
    std::size_t most;
    std::string_view table;
    EntityId entity;
    std::string path;

    void note(const std::string& left, const std::string& right) const {
        if (found.size() < most) found.push_back({std::string{table}, entity, path, left, right});
    }

    void compare_under(std::string_view step, AnyValue left, AnyValue right) {
        const std::size_t length = path.size();
        if (!path.empty() && !step.starts_with('[')) path += '.';
        path += step;
        compare(left, right);
        path.resize(length);
    }

    void compare(AnyValue left, AnyValue right) {
        const Descriptor& type = *left.type;
        if (found.size() == most) return;
        if (type.kind == Descriptor::Kind::table) {
            compare_rows(left, right);
        } else if (type.kind == Descriptor::Kind::record) {
            for (const FieldDescriptor& field : type.fields)
                compare_under(field.name, left.field(field), right.field(field));
        } else if (type.element) {
            const std::array counts{left.count(), right.count()};
            compare_under("count", AnyValue::of(counts[0]), AnyValue::of(counts[1]));
            for (std::size_t i = 0; i < std::ranges::min(counts); ++i)
                compare_under(fmt::format("[{}]", i), left[i], right[i]);
        } else if (std::memcmp(left.address, right.address, type.size) != 0) {
            note(scalar_text(left), scalar_text(right));
        }
    }

    void compare_rows(AnyValue left, AnyValue right) {
        const std::span<const EntityId> left_ids = left.type->ids(left.address);
        const std::span<const EntityId> right_ids = right.type->ids(right.address);
        for (std::size_t row = 0; row < left_ids.size(); ++row) {
            entity = left_ids[row];
            const auto other = std::ranges::lower_bound(right_ids, entity);
            if (other != right_ids.end() && *other == entity) {
                compare(left[row], right[other - right_ids.begin()]);
            } else {
                note("present", "absent");
            }
        }
        for (const EntityId id : right_ids) {
            entity = id;
            if (!std::ranges::binary_search(left_ids, id)) note("absent", "present");
        }
    }
};

}  // namespace

std::string describe(const Difference& difference) {
    const auto& [table, entity, field, left, right] = difference;
    return fmt::format("{}{}{}{}: {} != {}", table, entity ? fmt::format("[{}]", entity.raw) : "",
                       field.empty() || field.starts_with('[') ? "" : ".", field, left, right);
}

std::vector<Difference> diff(AnyValue left, AnyValue right, std::size_t most) {
    std::vector<Difference> found;
    for (const FieldDescriptor& field : left.type->fields)
        Differ{found, most, field.name}.compare(left.field(field), right.field(field));
    return found;
}

}  // namespace sortie
