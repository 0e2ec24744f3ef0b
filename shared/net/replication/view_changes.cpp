#include "shared/net/replication/view_changes.hpp"

#include "shared/net/replication/slots.hpp"

namespace sortie {
namespace {

constexpr std::uint32_t no_index = ~0U;

template <class Row>
class VersionOf final : public RowVersion {
public:
    VersionOf(std::uint32_t its_generation, Row row)
        : value_{static_cast<std::uint16_t>(its_generation), std::move(row)} {
        generation = value_.generation;
    }

    [[gnu::flatten]] void write(BitWriter& out, const RowVersion* base) const override {
        static const SlotRow<Row> blank;
        write_delta(out, base ? static_cast<const VersionOf*>(base)->value_ : blank, value_);
    }
    Ptr removal() const override { return new VersionOf{0, value_.row}; }
    Point position() const override { return value_.row.position; }
    const AgentView* agent() const override {
        if constexpr (std::same_as<Row, AgentView>) return &value_.row;
        return nullptr;
    }

private:
    SlotRow<Row> value_;
};

}  // namespace

void ViewChanges::update(const View& next) {
    ++frame_;
    changed_.clear();
    codings_.clear();
    coded_.clear();
    std::uint8_t number = 0;
    for_each_field<View>([&](std::string_view /*name*/, auto table) {
        update_table(number++, view_.*table, next.*table);
    });
}

template <class Row>
void ViewChanges::update_table(std::uint8_t table, Table<Row>& last, const Table<Row>& next) {
    const std::span<const EntityId> old_ids = last.ids();
    std::size_t old = 0;
    bool same_ids = old_ids.size() == next.size();
    for (const auto& [id, row] : next) {
        for (; old < old_ids.size() && old_ids[old].slot() < id.slot(); ++old)
            set(table, old_ids[old].slot(), nullptr);
        const bool had_slot = old < old_ids.size() && old_ids[old].slot() == id.slot();
        Row* before = had_slot && old_ids[old] == id ? &last.rows()[old] : nullptr;
        old += had_slot ? 1 : 0;
        if (before && identical(*before, row)) continue;
        set(table, id.slot(), new VersionOf<Row>{id.generation(), row});
        if (before) *before = row;
        same_ids = same_ids && before != nullptr;
    }
    for (const EntityId id : old_ids.subspan(old)) set(table, id.slot(), nullptr);
    if (!same_ids) last = next;
}

void ViewChanges::set(std::uint8_t table, std::uint32_t slot, RowVersion::Ptr version) {
    std::vector<std::uint32_t>& indices = index_by_slot_[table];
    if (slot >= indices.size()) indices.resize(slot + 1, no_index);
    RowKey key{std::uint32_t{table} << RowKey::slot_bits | slot, indices[slot]};
    if (key.index == no_index) {
        key.index = indices[slot] = static_cast<std::uint32_t>(versions_.size());
        versions_.emplace_back();
        all_.push_back(key);
        all_sorted_ = false;
    }
    versions_[key.index] = std::move(version);
    changed_.push_back(key);
}

std::span<const RowKey> ViewChanges::all() {
    if (!std::exchange(all_sorted_, true)) std::ranges::sort(all_);
    return all_;
}

/// An address could be used again within a frame, so a coding names its versions by number.
std::uint64_t ViewChanges::serial_of(RowVersion* version) {
    if (version == nullptr) return 0;
    if (version->serial_ == 0) version->serial_ = ++serials_;
    return version->serial_;
}

ViewChanges::Bits ViewChanges::code(RowVersion& value, RowVersion* base) {
    Coding coding{serial_of(&value), serial_of(base), no_index};
    if (value.coding_ < codings_.size() && codings_[value.coding_].value == coding.value)
        coding.earlier = value.coding_;
    for (std::uint32_t at = coding.earlier; at != no_index; at = codings_[at].earlier) {
        if (codings_[at].base == coding.base) return codings_[at].bits;
    }
    const std::size_t start = coded_.size();
    value.write(coded_, base);
    coding.bits = {static_cast<std::uint32_t>(start / 8),
                   static_cast<std::uint32_t>(coded_.size() - start)};
    coded_.pad_to_byte();
    value.coding_ = static_cast<std::uint32_t>(codings_.size());
    codings_.push_back(coding);
    return coding.bits;
}

}  // namespace sortie
