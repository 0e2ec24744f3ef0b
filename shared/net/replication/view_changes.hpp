#pragma once

#include <span>
#include <vector>

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include "shared/core/prefetch.hpp"
#include "shared/net/replication/bits.hpp"
#include "shared/rules/replication.hpp"

namespace sortie {

/// One value that a row has had. It lives for as long as any client may have it as a baseline.
class RowVersion : public boost::intrusive_ref_counter<RowVersion, boost::thread_unsafe_counter> {
public:
    using Ptr = boost::intrusive_ptr<RowVersion>;

    virtual ~RowVersion() = default;

    /// Writes its difference from another version of the same table, or with null from the default.
    virtual void write(BitWriter& out, const RowVersion* base) const = 0;
    /// Gives the version that tells a client to remove this one.
    virtual Ptr removal() const = 0;
    virtual Point position() const = 0;
    /// Gives null unless it is an agent's row.
    virtual const AgentView* agent() const = 0;

    std::uint16_t generation = 0;  ///< This is zero in a removal.

private:
    friend class ViewChanges;

    std::uint32_t coding_ = 0;  // This finds its last coding in the frame, if it has one.
    std::uint64_t serial_ = 0;
};

/// Names a slot of one of the view's tables. Keys sort as rows go on the wire.
struct RowKey {
    static constexpr unsigned slot_bits = 24;

    std::uint32_t place = 0;  ///< This is the table's number, and below it the slot.
    std::uint32_t index = 0;  ///< Each row that a round has ever shown has one, counting from 0.

    std::uint8_t table() const { return static_cast<std::uint8_t>(place >> slot_bits); }
    std::uint32_t slot() const { return place & ((1U << slot_bits) - 1); }

    friend bool operator==(RowKey a, RowKey b) { return a.place == b.place; }
    friend auto operator<=>(RowKey a, RowKey b) { return a.place <=> b.place; }
};

/// Follows one round's view for all of its clients, so that a row is compared once in a frame, and
/// coded once for each baseline that any of them has. It is for one thread at a time.
class ViewChanges {
public:
    /// Says where a row's coding lies in `coded_bytes`.
    struct Bits {
        std::uint32_t offset = 0;
        std::uint32_t count = 0;
    };

    /// Begins the next frame.
    void update(const View& next);

    const View& view() const { return view_; }
    std::uint64_t frame() const { return frame_; }
    /// Lists, in order, the rows that this frame added, changed or removed.
    std::span<const RowKey> changed() const { return changed_; }
    /// Lists, in order, every row that the round has ever shown.
    std::span<const RowKey> all();
    std::size_t row_count() const { return versions_.size(); }
    /// Gives null if the slot is empty now.
    const RowVersion::Ptr& version_of(RowKey key) const { return versions_[key.index]; }

    Bits code(RowVersion& value, RowVersion* base);
    ByteView coded_bytes() const { return coded_.buffer(); }

    /// The rows that changed in the last frame are the likeliest to change again.
    void prefetch(int wave) const {
        if (wave == 0) {
            prefetch_owned(wave, view_, changed_, codings_, index_by_slot_.front());
            // prefetch_owned would make a span of an abstract class, which Clang refuses.
            constexpr std::size_t most = 1024;
            prefetch_each(std::span{versions_}.first(std::min(versions_.size(), most)));
        }
        if (wave != 1) return;
        for (const RowKey key : changed_) prefetch_line(versions_[key.index].get());
    }

private:
    struct Coding {
        std::uint64_t value = 0;
        std::uint64_t base = 0;
        std::uint32_t earlier = 0;  // This is the same value's coding against another baseline.
        Bits bits;
    };

    template <class Row>
    void update_table(std::uint8_t table, Table<Row>& last, const Table<Row>& next);
    void set(std::uint8_t table, std::uint32_t slot, RowVersion::Ptr version);
    std::uint64_t serial_of(RowVersion* version);

    View view_;
    std::uint64_t frame_ = 0;
    std::uint64_t serials_ = 0;
    std::array<std::vector<std::uint32_t>, field_count<View>> index_by_slot_;
    std::vector<RowVersion::Ptr> versions_;
    std::vector<RowKey> all_;
    bool all_sorted_ = true;
    std::vector<RowKey> changed_;
    std::vector<Coding> codings_;
    BitWriter coded_;
};

}  // namespace sortie
