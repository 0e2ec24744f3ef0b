#include "sim/replay/verify.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "sim/replay/embedded_game.hpp"
#include "sim/replay/framing.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/state/column_codec.hpp"
#include "sim/state/column_packing.hpp"
#include "sim/state/save.hpp"

namespace sortie {

namespace {

constexpr std::size_t most_differences = 32;

/// A sound file that is not the one wanted, or is too much work.
struct Unwanted {
    std::string cause;
};

template <class Value>
bool allows(const std::vector<Value>& wanted, const Value& value) {
    return wanted.empty() || std::ranges::find(wanted, value) != wanted.end();
}

/// Takes the chunks in turn. Once it has given up simulating, it only lets the reader check that
/// they are whole.
class Verifier {
public:
    Verifier(ReplayVerdict& verdict, const VerifyOptions& options)
        : verdict_(verdict), options_(options) {}

    void operator()(StartChunk& start) {
        verdict_.rules_version = start.rules_version;
        verdict_.tick_rate = start.tick_rate;
        verdict_.server_key = start.server_key;
        const Digest& pack = verdict_.pack.emplace(digest_of({start.pack}));
        if (!options_.server_keys.empty() && !start.server_key) throw Unwanted{"it is not signed"};
        if (start.server_key && !allows(options_.server_keys, *start.server_key))
            throw Unwanted{"it is signed by another server, whose key is " +
                           to_hex(*start.server_key)};
        if (!allows(options_.packs, pack))
            throw Unwanted{"it was played with another pack, whose hash is " + to_hex(pack)};
        if (std::optional<std::string> cause = incompatibility_of(start)) {
            conclude(ReplayStatus::incompatible, *std::move(cause));
            return;
        }

        if (!start.view_layout.empty() && start.view_layout != encode_columns(ViewTrack::layout()))
            throw InputError{"its view track is not laid out as its rules say"};
        game_.emplace(start);
        start_ = std::move(start);
    }

    void operator()(LevelChunk& level) {
        if (verdict_.levels.size() > max_definitions) throw InputError{"it has too many levels"};
        const Digest& digest = verdict_.levels.emplace_back(digest_of({level.baked}));
        if (!allows(options_.levels, digest))
            throw Unwanted{"it was played on another level, whose hash is " + to_hex(digest)};
        if (game_) game_->add(std::move(level));
    }

    void operator()(const TicksChunk& ticks) {
        ticks_stored_ += std::ssize(ticks.hashes);
        if (!game_) return;
        if (!match_) throw InputError{"it has no keyframe before its ticks"};
        Match& match = *match_;

        const CommandLog log = CommandLog::unpack(ticks.commands, ticks.hashes.size());
        if (log.commands.size() != ticks.command_count)
            throw InputError{"it miscounts its commands"};
        const Tick first = match.world().now + 1;
        std::span commands{log.commands};
        for (std::size_t i = 0; i < ticks.hashes.size(); ++i) {
            play(match, commands.first(log.counts[i]), ticks.hashes[i]);
            commands = commands.subspan(log.counts[i]);
        }
        if (!verdict_.first_bad_tick) check_view(ticks.view, first);
        // Past a divergence, ticks cost a forger next to nothing, so they are played only as far
        // as a recorder would have put the next keyframe.
        const Tick now = match.world().now;
        if (now - verdict_.first_bad_tick.value_or(now) >
            Tick{Recorder::keyframe_seconds} * verdict_.tick_rate)
            game_.reset();
    }

    void operator()(const KeyframeChunk& keyframe) {
        if (!game_) return;
        const World claimed = load_world(keyframe.state);
        const Match& match = match_ ? *match_ : begin(*game_, claimed);
        const World& world = match.world();
        verdict_.differences = diff_worlds(world, claimed, most_differences);
        if (!verdict_.differences.empty() && !verdict_.first_bad_tick) diverge(world.now, "state");
        if (!verdict_.first_bad_tick) {
            if (keyframe.recovered) note_recovery(match);
            return;
        }
        verdict_.differences_tick = world.now;
        game_.reset();
    }

    void operator()(const EndChunk& end) const {
        if (end.ticks != ticks_stored_) throw InputError{"its end gives the wrong number of ticks"};
        if (game_ && !match_) throw InputError{"it has no keyframe"};
    }

    void conclude(ReplayStatus status, std::string cause) {
        verdict_.status = status;
        verdict_.cause = std::move(cause);
    }

    void check_budget() const {
        try {
            if (options_.check_budget) options_.check_budget(verdict_.ticks);
        } catch (const InputError& error) {
            throw Unwanted{error.what()};
        }
    }

private:
    Match& begin(EmbeddedGame& game, const World& first) {
        Match& match =
            match_.emplace(start_.resumed ? game.continue_from(first) : game.begin(start_));
        check_start(match);
        if (!start_.view_layout.empty()) view_.emplace(match);
        return match;
    }

    /// What `replay info` shows must be what was played.
    void check_start(const Match& match) {
        const StartChunk own = start_chunk_of(match);
        const auto facts = [](const StartChunk& start) {
            return std::tuple{start.setup.seed,           start.setup.seats, start.setup.start_tick,
                              start.setup.difficulty.raw, start.level.raw,   start.setup.params};
        };
        if (facts(own) != facts(start_))
            throw InputError{"its start does not describe its first state"};
        verdict_.hash = match.hash();
        note_result(match);
    }

    void note_recovery(const Match& match) {
        recovered_ = true;
        if (view_) view_.emplace(match);
        note_result(match);
    }

    void note_result(const Match& match) {
        MatchResult& result = verdict_.result.emplace(result_of(match));
        result.match = start_.match_name;
        result.recovered = recovered_;
    }

    void play(Match& match, std::span<const Command> commands, std::uint64_t hash) {
        check_budget();
        step_warily(match, commands);
        if (verdict_.first_bad_tick) return;
        if (match.hash() != hash) {
            diverge(match.world().now, "state");
            return;
        }
        ++verdict_.ticks;
        verdict_.hash = hash;
        note_result(match);
        if (view_) view_->note(match);
    }

    void check_view(const Bytes& claimed, Tick first) {
        const std::vector<ColumnTable> own = view_ ? view_->take() : std::vector<ColumnTable>{};
        if (pack_columns(own) == claimed) return;
        ViewDifferences found = diff_views(own, unpack_columns(own, claimed), most_differences);
        diverge(found.first_tick.value_or(first), "view or the events");
        verdict_.differences = std::move(found.list);
        verdict_.differences_tick = verdict_.first_bad_tick;
        game_.reset();
    }

    void diverge(Tick tick, std::string_view what) {
        verdict_.first_bad_tick = tick;
        conclude(ReplayStatus::diverged,
                 fmt::format("its commands do not lead to the {} that it claims at tick {}", what,
                             tick));
    }

    ReplayVerdict& verdict_;
    const VerifyOptions& options_;
    StartChunk start_;
    std::optional<EmbeddedGame> game_;
    std::optional<Match> match_;
    std::optional<ViewTrack> view_;
    Tick ticks_stored_ = 0;
    bool recovered_ = false;
};

}  // namespace

ReplayVerdict verify_replay(std::istream& stream, const VerifyOptions& options) {
    ReplayVerdict verdict;
    Verifier verifier{verdict, options};
    try {
        ChunkReader reader{stream};
        while (std::optional<Chunk> chunk = reader.next()) {
            verifier.check_budget();
            std::visit(verifier, *chunk);
        }
        if (!reader.ended() && verdict.status == ReplayStatus::ok)
            verifier.conclude(ReplayStatus::truncated,
                              fmt::format("it is cut short after {} ticks", verdict.ticks));
    } catch (const InputError& error) {
        verifier.conclude(ReplayStatus::damaged, error.what());
    } catch (const Unwanted& unwanted) {
        verifier.conclude(ReplayStatus::refused, unwanted.cause);
    }
    return verdict;
}

}  // namespace sortie
