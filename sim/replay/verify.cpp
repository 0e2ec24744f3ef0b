#include "sim/replay/verify.hpp"

#include "shared/core/error.hpp"
#include "shared/core/text.hpp"
#include "shared/rules/version.hpp"
#include "sim/match.hpp"
#include "sim/replay/fingerprint.hpp"
#include "sim/replay/framing.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/state/save.hpp"

namespace sortie {
namespace {

constexpr std::size_t most_differences = 32;

/// Takes the chunks in turn. Once it has no match, it only lets the reader check that they are
/// whole.
class Verifier {
public:
    explicit Verifier(ReplayVerdict& verdict, std::optional<Tick> last = {})
        : verdict_(verdict), last_(last) {}

    std::optional<Match>& match() { return match_; }
    bool has_arrived() const { return match_ && match_->world().now == last_; }

    void operator()(StartChunk& start) {
        verdict_.tick_rate = start.tick_rate;
        if (start.rules_version != rules_version) {
            conclude(ReplayStatus::incompatible,
                     fmt::format("it was played under rules version {}, and this build has {}",
                                 start.rules_version, rules_version));
            return;
        }
        if (start.arithmetic_fingerprint != arithmetic_fingerprint()) {
            conclude(ReplayStatus::incompatible,
                     fmt::format("it was played with arithmetic {}, and this build's Bullet and "
                                 "Detour give {}; verify it on the server's kind of machine",
                                 to_hex(start.arithmetic_fingerprint),
                                 to_hex(arithmetic_fingerprint())));
            return;
        }
        const Match& match = match_.emplace(
            std::make_shared<Stage>(std::move(start.pack), std::move(start.level)), start.setup);
        if (start.tick_rate != match.stage()->content.match.tick_rate) {
            throw InputError{"its tick rate is not its pack's"};
        }
        verdict_.hash = match.hash();
    }

    void operator()(const TicksChunk& ticks) {
        ticks_stored_ += std::ssize(ticks.hashes);
        if (!match_) return;
        std::span commands{ticks.log.commands};
        for (std::size_t i = 0; i < ticks.hashes.size() && !has_arrived(); ++i) {
            match_->step(commands.first(ticks.log.counts[i]));
            commands = commands.subspan(ticks.log.counts[i]);
            if (verdict_.first_bad_tick) {
                if (!keyframe_overdue(match_->world().now)) continue;
                match_.reset();
                return;
            }
            if (match_->hash() != ticks.hashes[i]) {
                diverge(match_->world().now);
                continue;
            }
            ++verdict_.ticks;
            verdict_.hash = ticks.hashes[i];
            verdict_.result = match_->world().score;
        }
    }

    void operator()(const KeyframeChunk& keyframe) {
        if (!match_) return;
        const World& world = match_->world();
        verdict_.differences = diff_worlds(world, load_world(keyframe.state), most_differences);
        if (!verdict_.differences.empty() && !verdict_.first_bad_tick) diverge(world.now);
        if (!verdict_.first_bad_tick) return;
        verdict_.differences_tick = world.now;
        match_.reset();
    }

    void operator()(const EndChunk& end) const {
        if (end.ticks != ticks_stored_) throw InputError{"its end gives the wrong number of ticks"};
    }

    void conclude(ReplayStatus status, std::string cause) {
        verdict_.status = status;
        verdict_.cause = std::move(cause);
    }

private:
    /// Past a divergence, ticks cost a forger next to nothing, so they are played only as far as a
    /// recorder would have put the next keyframe.
    bool keyframe_overdue(Tick now) const {
        return now - verdict_.first_bad_tick.value_or(now) >
               Tick{Recorder::keyframe_seconds} * verdict_.tick_rate;
    }

    void diverge(Tick tick) {
        verdict_.first_bad_tick = tick;
        conclude(
            ReplayStatus::diverged,
            fmt::format("its commands do not lead to the state that it claims at tick {}", tick));
    }

    ReplayVerdict& verdict_;
    std::optional<Tick> last_;
    std::optional<Match> match_;
    Tick ticks_stored_ = 0;
};

}  // namespace

ReplayVerdict verify_replay(std::istream& stream) {
    ReplayVerdict verdict;
    Verifier verifier{verdict};
    try {
        ChunkReader reader{stream};
        while (std::optional<Chunk> chunk = reader.next()) std::visit(verifier, *chunk);
        if (!reader.ended() && verdict.status == ReplayStatus::ok) {
            verifier.conclude(ReplayStatus::truncated,
                              fmt::format("it is cut short after {} ticks", verdict.ticks));
        }
    } catch (const InputError& error) {
        verifier.conclude(ReplayStatus::damaged, error.what());
    }
    return verdict;
}

Match replay_until(std::istream& stream, Tick tick) {
    ReplayVerdict verdict;
    Verifier verifier{verdict, tick};
    ChunkReader reader{stream};
    while (std::optional<Chunk> chunk = reader.next()) {
        std::visit(verifier, *chunk);
        if (verdict.status != ReplayStatus::ok) throw InputError{"{}", verdict.cause};
        if (std::optional<Match>& match = verifier.match(); match && verifier.has_arrived())
            return *std::move(match);
    }
    throw InputError{"it has no tick {}; it holds {} ticks", tick, verdict.ticks};
}

}  // namespace sortie
