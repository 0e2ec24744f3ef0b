#include "sim/replay/view_track.hpp"

#include <algorithm>
#include <tuple>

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

ColumnTable table_of(std::string_view name, const Descriptor& type, std::vector<FrameRow> found) {
    // A frame's rows lie in one array, so their addresses break any tie in its order.
    std::ranges::sort(found, {},
                      [](const FrameRow& one) { return std::tie(one.id, one.tick, one.row); });
    std::vector<std::uint32_t> ids;
    std::vector<const std::byte*> ticks;
    std::vector<const std::byte*> rows;
    for (const auto& [id, tick, row] : found) {
        ids.push_back(id);
        ticks.push_back(reinterpret_cast<const std::byte*>(&tick));
        rows.push_back(static_cast<const std::byte*>(row));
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
    const World& world = match.world();
    const Content& content = match.content();
    ViewFrame frame{{world.now, world.run.scene, match_status_of(world, *match.stage())}};
    fill_view(frame.view, world, content);

    const auto add = [&](std::uint32_t id, Vec3 at, const Launch& launch) {
        if (frame.shots.size() < most_shots)
            frame.shots.emplace_back(
                id, ShotView{Fixed<16>::of(at.x), Fixed<16>::of(at.y), Fixed<16>::of(at.z),
                             launch.def, launch.owner.team});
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
    return frame;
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
    for (const FieldDescriptor& field : descriptor_of<View>.fields) {
        std::vector<FrameRow> rows;
        for (const ViewFrame& frame : frames) {
            const AnyValue table = AnyValue::of(frame.view).field(field);
            const std::span<const EntityId> ids = table.type->ids(table.address);
            for (std::size_t row = 0; row < ids.size(); ++row)
                rows.push_back({ids[row].raw, frame.glimpse.tick, table[row].address});
        }
        tables.push_back(table_of(field.name, *field.type->element, std::move(rows)));
    }
    tables.push_back(table_of("shots", descriptor_of<ShotView>, std::move(shots)));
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
    if (is_frame) frames_.push_back(ViewFrame::of(match, most_shots));
    // A chunk holds all of its own changes, and a recording may stop as the match ends.
    const bool ends_chunk = ++ticks_ % tick_rate == 0;
    scripts_.note(match, is_frame || ends_chunk || !match.events().ending.empty());
}

std::vector<ColumnTable> ViewTrack::take() {
    return with_notes(view_columns(std::exchange(frames_, {}), std::exchange(reliable_events_, {})),
                      scripts_.take());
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
