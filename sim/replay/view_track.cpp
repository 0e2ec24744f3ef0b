#include "sim/replay/view_track.hpp"

#include <algorithm>

#include <boost/unordered/unordered_flat_map.hpp>

#include "sim/mode/waypoint.hpp"
#include "sim/reliable_events.hpp"
#include "sim/replication.hpp"

namespace sortie {

namespace {

/// One row of one frame.
struct FrameRow {
    std::uint32_t id = 0;
    Tick tick = 0;
    const void* row = nullptr;
};

/// The rows come in the order of their ticks, which a counting sort by id keeps.
ColumnTable table_of(std::string_view name, const Descriptor& type,
                     std::span<const FrameRow> found) {
    boost::unordered_flat_map<std::uint32_t, std::size_t> places;
    for (const FrameRow& one : found) ++places[one.id];
    std::vector<std::pair<std::uint32_t, std::size_t>> counts{places.begin(), places.end()};
    std::ranges::sort(counts);
    std::vector<std::uint32_t> ids;
    ids.reserve(found.size());
    for (const auto& [id, count] : counts) {
        places[id] = ids.size();
        ids.insert(ids.end(), count, id);
    }
    std::vector<const std::byte*> ticks(found.size());
    std::vector<const std::byte*> rows(found.size());
    for (const auto& [id, tick, row] : found) {
        const std::size_t place = places[id]++;
        ticks[place] = reinterpret_cast<const std::byte*>(&tick);
        rows[place] = static_cast<const std::byte*>(row);
    }
    ColumnTable table{std::string{name}};
    add_columns(table, "id", descriptor_of<decltype(ids)>,
                std::array{reinterpret_cast<const std::byte*>(&ids)});
    add_columns(table, "tick", descriptor_of<Tick>, ticks);
    add_columns(table, "", type, rows);
    return table;
}

std::vector<ColumnTable> with_notes(std::vector<ColumnTable> tables, const ScriptNotes& notes) {
    std::ranges::move(notes.columns(), std::back_inserter(tables));
    return tables;
}

std::size_t first_unlike_row(const Column& left, const Column& right) {
    return static_cast<std::size_t>(std::ranges::mismatch(left.values, right.values).in1 -
                                    left.values.begin()) /
           left.width();
}

std::string show_row(const Column* column, std::size_t row) {
    return column && row < column->size()
               ? std::to_string(static_cast<std::int64_t>(column->bits(row)))
               : "absent";
}

}  // namespace

ViewFrame ViewFrame::of(const Match& match, std::size_t most_shots) {
    ViewFrame frame;
    frame.fill(match, most_shots);
    return frame;
}

void ViewFrame::fill(const Match& match, std::size_t most_shots) {
    const World& world = match.world();
    const Content& content = match.content();
    glimpse = {world.now, world.run.scene, match_status_of(world, *match.stage())};
    fill_view(view, world, content);
    shots.clear();

    const auto add = [&](std::uint32_t id, Vec3 at, const Launch& launch) {
        if (shots.size() < most_shots)
            shots.emplace_back(id, ShotView{Fixed<16>::of(at.x), Fixed<16>::of(at.y),
                                            Fixed<16>::of(at.z), launch.def, launch.owner.team});
    };
    const ProjectilePool& pool = world.projectiles;
    for (const Projectile& projectile :
         std::span{pool.live}.first(std::min(pool.live.size(), most_shots)))
        add(projectile.id, pool.position_of(projectile, world.now, content), projectile.launch);
    for (const auto& [run, news] : pool.scripts) {
        for (const bulletml::Bullet& bullet : run.swarm.bullets) {
            if (bullet.serial != 0 && !bullet.vanished)
                add(run.start.first_id + bullet.serial, run.position_of(bullet, content),
                    run.start.muzzle);
        }
    }
}

std::vector<ColumnTable> view_columns(std::span<const ViewFrame> frames,
                                      const ReliableEvents& reliable_events) {
    std::vector<ViewHeader> headers;
    std::vector<FrameRow> shots;
    for (const ViewFrame& frame : frames) {
        headers.push_back(frame.glimpse);
        for (const auto& [id, shot] : frame.shots) shots.push_back({id, frame.glimpse.tick, &shot});
    }
    std::vector<ColumnTable> tables{to_column_table("frames", AnyValue::of(headers))};
    std::vector<FrameRow> rows;
    for (const FieldDescriptor& field : descriptor_of<View>.fields) {
        rows.clear();
        for (const ViewFrame& frame : frames) {
            const AnyValue table = AnyValue::of(frame.view).field(field);
            const auto* row = static_cast<const std::byte*>(table[0].address);
            for (const EntityId id : table.type->ids(table.address)) {
                rows.push_back({id.raw, frame.glimpse.tick, row});
                row += table.type->element->size;
            }
        }
        tables.push_back(table_of(field.name, *field.type->element, rows));
    }
    tables.push_back(table_of("shots", descriptor_of<ShotView>, shots));
    for (ColumnTable& events : to_columns(reliable_events))
        tables.push_back({"events." + events.name, std::move(events.columns)});
    return tables;
}

void ViewTrack::note(const Match& match) {
    const World& world = match.world();
    add_reliable_events(reliable_events_, match.events(), world.now);
    const int tick_rate = match.content().match.tick_rate;
    const bool is_frame =
        (world.now - world.run.began) % std::max(tick_rate / frames_per_second, 1) == 0;
    if (is_frame) {
        if (frames_filled_ == frames_.size()) frames_.emplace_back();
        frames_[frames_filled_++].fill(match, most_shots);
    }
    // A chunk holds all of its own changes, and a recording may stop as the match ends.
    const bool ends_chunk = ++ticks_ % tick_rate == 0;
    scripts_.note(match, is_frame || ends_chunk || !match.events().ending.empty());
}

std::vector<ColumnTable> ViewTrack::take() {
    const std::span frames = std::span{frames_}.first(std::exchange(frames_filled_, 0));
    return with_notes(view_columns(frames, std::exchange(reliable_events_, {})), scripts_.take());
}

const std::vector<ColumnTable>& ViewTrack::layout() {
    static const std::vector<ColumnTable> empty = with_notes(view_columns({}, {}), {});
    return empty;
}

ViewDifferences diff_views(const std::vector<ColumnTable>& left,
                           const std::vector<ColumnTable>& right, std::size_t most) {
    ViewDifferences found;
    for (std::size_t t = 0; t < left.size(); ++t) {
        const Column* ids = left[t].find("id.item");
        const Column* ticks = left[t].find(ids ? "tick" : "item.tick");
        for (std::size_t c = 0; c < left[t].columns.size() && found.list.size() < most; ++c) {
            const Column& own = left[t].columns[c];
            const Column& other = right.at(t).columns.at(c);
            if (own.values == other.values) continue;
            const std::size_t row = first_unlike_row(own, other);
            const bool by_row = ticks != nullptr && row < ticks->size() &&
                                own.size() == ticks->size() && other.size() == own.size();
            const EntityId entity{by_row && ids ? static_cast<std::uint32_t>(ids->bits(row)) : 0};
            found.list.push_back({"view." + left[t].name, entity, own.name, show_row(&own, row),
                                  show_row(&other, row)});
            if (!by_row) continue;
            const auto tick = static_cast<Tick>(ticks->bits(row));
            found.first_tick = std::min(found.first_tick.value_or(tick), tick);
        }
    }
    return found;
}

}  // namespace sortie
