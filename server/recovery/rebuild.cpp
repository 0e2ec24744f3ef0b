#include "server/recovery/rebuild.hpp"

#include <algorithm>

#include "shared/core/error.hpp"
#include "sim/state/save.hpp"
#include "sim/state/world_check.hpp"

namespace sortie {
namespace {

bool has_level(const Campaign& campaign, LevelId id, const Asset& level) {
    try {
        return campaign.level(id).asset.digest == level.digest;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

std::shared_ptr<const Campaign> Rebuilder::campaign_for(const Bytes& pack, Levels levels) {
    const std::scoped_lock lock{mutex_};
    for (const std::shared_ptr<const Campaign>& known : campaigns_) {
        const auto agrees = [&](const auto& level) {
            return has_level(*known, {level.first}, level.second);
        };
        if (known->pack.bytes == pack && std::ranges::all_of(levels, agrees)) return known;
    }
    // A replay holds only the levels that its match has reached, so the server's pack has the rest.
    auto source = [own = campaigns_.front(), held = std::move(levels)](LevelId id,
                                                                       const Content& content) {
        if (const auto found = held.find(id.raw); found != held.end())
            return LevelFile{found->second.bytes};
        const LevelId namesake =
            id ? LevelId::of(own->content.level.require(content.level.name(*id), "level")) : id;
        return LevelFile{own->level(namesake).asset.bytes};
    };
    return campaigns_.emplace_back(std::make_shared<Campaign>(pack, std::move(source)));
}

RecoveredMatch Rebuilder::rebuild(Orphan& orphan) {
    ReplayReader& reader = *orphan.reader;
    const StartChunk& start = reader.start();
    RecordingSoFar recording{reader.last_tick() - reader.first_tick(), {}, reader.has_view_track()};
    Levels levels;
    for (const ChunkLocation& place : reader.places(ChunkKind::level)) {
        auto level = reader.read<LevelChunk>(place);
        recording.levels.insert(level.level.raw);
        levels.try_emplace(level.level.raw, std::move(level.baked));
    }

    World world =
        load_world(reader.read<KeyframeChunk>(reader.keyframe_before(reader.last_tick())).state);
    const auto stage =
        std::make_shared<Stage>(campaign_for(start.pack, std::move(levels)), world.run.level);
    check_world(world, *stage);
    if (world.seats.list.size() != orphan.room.seating.size())
        throw InputError{"its seats are not those of its replay"};
    Match match{stage, std::move(world)};
    reader.play(match, reader.last_tick());

    const bool recovered = !reader.complete() || reader.was_recovered();
    orphan.file.cut_to(reader.tail().offset);
    return {.match = std::move(match),
            .room = std::move(orphan.room),
            .replay = {std::move(orphan.file), reader.tail(), start.server_key.has_value()},
            .recording = std::move(recording),
            .resumed = start.resumed,
            .complete = reader.complete(),
            .recovered = recovered,
            .keeps_crashing = orphan.keeps_crashing};
}

}  // namespace sortie
