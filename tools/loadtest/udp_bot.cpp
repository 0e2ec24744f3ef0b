#include "tools/loadtest/udp_bot.hpp"

namespace sortie {

UdpBot::UdpBot(ClientOptions options, const LinkProfile& link, Random random,
               std::shared_ptr<BotMap> map, const SocketGroup& group, Tally& tally,
               EndingCounter& endings)
    : tally_(tally),
      endings_(endings),
      socket_(options.dial.server, random.bits(), group, options.dial.addresses),
      client_(reporting(std::move(options)),
              [this](const Address& to, ByteView datagram) { send(to, datagram); }),
      bot_(std::move(map), random.bits()) {
    socket_.set_link(link);
    socket_.note_arrivals();
}

ClientOptions UdpBot::reporting(ClientOptions options) {
    options.callbacks = {
        .snapshot =
            [this](const Round& round) {
                decided_ = round.briefing().standing.outcome != Outcome::running;
            },
        .notices =
            [this](const ReliableEvents& reliable_events) {
                const Round* round = client_.round();
                if (!round) return;
                tally_.add(reliable_events, round->seat());
                for (const Timed<Outcome>& ending : reliable_events.endings)
                    endings_.add(tally_, ending, round->seat(), now_);
            },
        .shot_confirmed = [this](float metres) { tally_.shot_error_m.add(metres); },
        .server_status = [this](const message::Status& status) { tally_.add(status); }};
    return options;
}

void UdpBot::send(const Address& to, ByteView datagram) {
    if (client_.round()) tally_.bytes_up += std::ssize(datagram);
    socket_.send(now_, to, datagram);
}

Time UdpBot::update(Time now) {
    prefetch_deeply(*this, 3);
    // A pause of the generator's own is not the server's silence, so only a little of it counts.
    const Time waited = std::min(now - std::exchange(now_, now), out_of_touch_after);
    if (has_played_) silence_ += waited;
    longest_silence_ = std::max(longest_silence_, silence_);

    constexpr int most_at_once = 256;
    const std::int64_t bytes = socket_.read(now, most_at_once);
    if (client_.round()) tally_.bytes_down += bytes;
    // A tick that sends is played at the true time, so that a round trip is measured from then.
    while (client_.round() && next_update_ < next_send_ && next_update_ <= now) {
        hear_until(next_update_);
        play(next_update_);
    }
    hear_until(now);
    if (now >= next_update_) play(now);
    socket_.flush(now);

    // A download needs its acknowledgements at once.
    constexpr Time while_downloading = std::chrono::milliseconds{1};
    if (!client_.round())
        return std::min(
            {next_update_, socket_.next_due(), bytes > 0 ? now + while_downloading : Time::max()});
    return std::min(next_send_, socket_.next_departure());
}

void UdpBot::hear_until(Time moment) {
    for (Time due = socket_.next_arrival(); due <= moment; due = socket_.next_arrival()) {
        if (const std::optional<Datagram> datagram = socket_.receive(due)) hear(due, *datagram);
    }
}

void UdpBot::hear(Time now, const Datagram& datagram) {
    client_.receive(now, datagram.bytes);
    if (client_.connector().state() != ConnectState::connected) return;
    // Only the session's own packets count, and not those of whatever has the server's port now.
    const std::uint64_t packets = client_.connector().connection().traffic().packets_received;
    if (std::exchange(packets_seen_, packets) == packets) return;
    silence_ = {};
    heard_since_ceasing_fire_ = !may_fire_;
    if (client_.round()) sample_round_trip();
}

void UdpBot::sample_view_lag(const Round& round) {
    if (!round.self().identity.entity || !in_touch()) return;
    const MatchRules& rules = round.content().match;
    const auto in_ms = [&](Tick ticks) {
        return static_cast<float>(ticks) * 1000 / static_cast<float>(rules.tick_rate.value);
    };
    // The server must rewind this far to see what the newest input saw.
    const Tick lag = round.predicted_tick() -
                     std::min(static_cast<Tick>(round.view_tick()), round.snapshot_tick());
    tally_.view_lag_ms.add(in_ms(lag));
    tally_.max_rewind_ms.add(in_ms(rules.max_rewind.ticks));
    ++tally_.ticks_in_view;
    if (lag > rules.max_rewind.ticks) ++tally_.ticks_past_rewind;
}

void UdpBot::sample_round_trip() {
    const RoundTrip& rtt = client_.connector().connection().rtt();
    if (std::exchange(round_trips_seen_, rtt.samples) == rtt.samples) return;
    // An acknowledgement tells its delay only to a millisecond, and finer buckets would be many.
    using Tenths = std::chrono::duration<std::int64_t, std::ratio<1, 10'000>>;
    tally_.rtt_ms.add(static_cast<float>(std::chrono::ceil<Tenths>(rtt.latest).count()) / 10);
}

void UdpBot::play(Time moment) {
    Controls controls;
    if (const Round* round = client_.round()) {
        bot_.send_messages(client_);
        controls = bot_.play(*round);
        controls.fire = controls.fire && may_fire_;
        if (last_played_) {
            tally_.bot_seconds += std::chrono::duration<double>{moment - *last_played_}.count();
            ++tally_.bot_ticks;
            if (now_ - std::max(next_update_, next_send_) > late_after) ++tally_.late_bot_ticks;
        }
        last_played_ = moment;
        has_played_ = true;
    } else {
        last_played_.reset();
    }
    client_.update(moment, controls);
    if (const Round* round = client_.round()) sample_view_lag(*round);
    next_update_ = client_.next_update(moment);
    next_send_ = client_.next_send(moment);
}

bool UdpBot::settled() const {
    return heard_since_ceasing_fire_ &&
           (client_.round() == nullptr || client_.round()->unsettled_shots() == 0);
}

bool UdpBot::has_finished() {
    return decided_ && client_.connector().close_reason() == CloseReason::match_ended;
}

void UdpBot::report() {
    if (has_played_)
        tally_.silence_s.add(
            std::chrono::duration<float>{std::exchange(longest_silence_, silence_)}.count());
    tally_.add(client_.stats(), std::exchange(reported_, client_.stats()));
}

void UdpBot::leave() {
    report();
    socket_.bypass_link();
    client_.disconnect();
}

}  // namespace sortie
