#include "sim/replay/view_track.hpp"

#include <algorithm>
#include <tuple>

#include "sim/notices.hpp"
#include "sim/plot/waypoint.hpp"
#include "sim/replication.hpp"

namespace sortie {

namespace {

template <class Row>
using Sightings = std::vector<std::tuple<std::uint32_t, Tick, const Row*>>;

template <class Row>
ColumnTable table_of(std::string_view name, Sightings<Row> sightings) {
    std::ranges::sort(sightings);
    std::vector<std::uint32_t> ids;
    std::vector<const Tick*> ticks;
    std::vector<const Row*> rows;
    for (const auto& [id, tick, row] : sightings) {
        ids.push_back(id);
        ticks.push_back(&tick);
        rows.push_back(row);
    }
    ColumnTable table{std::string{name}};
    detail::write_columns(table, "id", std::vector{&std::as_const(ids)});
    detail::write_columns(table, "tick", ticks);
    detail::write_columns(table, "", rows);
    return table;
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
    ViewFrame frame{{world.now, world.run.scene, briefing_of(world, *match.stage())}};
    fill_view(frame.view, world, content);

    const auto add = [&](std::uint32_t id, Vec3 at, const Launch& launch) {
        if (frame.shots.size() < most_shots)
            frame.shots.emplace_back(
                id, ShotView{Fixed<16>::of(at.x), Fixed<16>::of(at.y), Fixed<16>::of(at.z),
                             launch.def, launch.owner.team});
    };
    const ProjectilePool& pool = world.projectiles;
    for (const auto& [tick, id, launch] :
         std::span{pool.live}.first(std::min(pool.live.size(), most_shots))) {
        const Course* course = pool.find_course(id);
        add(id,
            course ? course->position
                   : position_at(launch, static_cast<Ticks>(world.now + 1 - tick), content),
            launch);
    }
    for (const auto& [run, news] : pool.scripts) {
        for (const bulletml::Bullet& bullet : run.swarm.bullets) {
            if (bullet.serial != 0 && !bullet.vanished)
                add(run.start.first_id + bullet.serial, run.position_of(bullet, content),
                    run.start.muzzle);
        }
    }
    return frame;
}

std::vector<ColumnTable> view_columns(std::span<const ViewFrame> frames, const Notices& notices) {
    std::vector<Glimpse> glimpses;
    Sightings<ShotView> shots;
    for (const ViewFrame& frame : frames) {
        glimpses.push_back(frame.glimpse);
        for (const auto& [id, shot] : frame.shots)
            shots.emplace_back(id, frame.glimpse.tick, &shot);
    }
    std::vector<ColumnTable> tables{{"frames"}};
    detail::write_table(tables.back(), glimpses);
    for_each_field<View>([&]<class Row>(std::string_view name, Table<Row> View::* table) {
        Sightings<Row> sightings;
        for (const ViewFrame& frame : frames) {
            for (const auto& [id, row] : frame.view.*table)
                sightings.emplace_back(id.raw, frame.glimpse.tick, &row);
        }
        tables.push_back(table_of(name, std::move(sightings)));
    });
    tables.push_back(table_of("shots", std::move(shots)));
    for (ColumnTable& events : to_columns(notices))
        tables.push_back({"events." + events.name, std::move(events.columns)});
    return tables;
}

void ViewTrack::note(const Match& match) {
    const World& world = match.world();
    add_notices(notices_, match.events(), world.now);
    if ((world.now - world.run.began) %
            std::max(match.content().match.tick_rate / frames_per_second, 1) ==
        0)
        frames_.push_back(ViewFrame::of(match, most_shots));
}

std::vector<ColumnTable> ViewTrack::take() {
    return view_columns(std::exchange(frames_, {}), std::exchange(notices_, {}));
}

const std::vector<ColumnTable>& ViewTrack::layout() {
    static const std::vector<ColumnTable> empty = view_columns({}, {});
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
