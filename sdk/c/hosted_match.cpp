#include "sdk/c/hosted_match.hpp"

#include "loaders/game/open_game.hpp"
#include "loaders/game/templates.hpp"
#include "shared/core/text.hpp"

namespace sortie::c_api {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t most_given_bytes = std::uint64_t{1} << 30U;
constexpr std::uint8_t peer_tag = 0x80;
constexpr std::uint8_t wire_tag = 0x81;

std::shared_ptr<const PackFiles> files_of(const sortie_host_options& given) {
    if (given.file_count > max_pack_folder_entries)
        throw InputError{"'file_count' is {}, and the limit is {}", given.file_count,
                         max_pack_folder_entries};
    auto files = std::make_shared<PackFiles>();
    std::uint64_t total = 0;
    for (const sortie_file& file : std::span{given.files, given.file_count}) {
        if (file.size > most_given_bytes - total)
            throw InputError{"'files' are over the limit of {} bytes", most_given_bytes};
        total += file.size;
        (*files)[plain_path(&required(file.path, "path"))] =
            to_bytes(bytes_of(file.bytes, file.size, most_given_bytes));
    }
    return files;
}

std::shared_ptr<const Stage> stage_of(const sortie_host_options& given) {
    GameSource source{.pack = path_of(given.pack_folder),
                      .start_level = text_or_empty(given.level)};
    const std::string name = text_or_empty(given.pack_template);
    if (std::ranges::count(std::array{!source.pack.empty(), !name.empty(), given.files != nullptr},
                           true) > 1)
        throw InputError{"give at most one of 'pack_folder', 'pack_template' and 'files'"};
    if (!name.empty()) source.files = std::make_shared<PackFiles>(template_files(name));
    if (given.files) source.files = files_of(given);
    return open_game(source);
}

/// The server limits handshakes and seats by the first half of an address, so each client of no
/// socket has a half of its own.
Address address_of(std::uint64_t number, std::uint8_t tag) {
    Address address{.port = 1};
    for (std::size_t i = 0; i < sizeof number; ++i)
        address.ip.at(i) = static_cast<std::uint8_t>(number >> (8 * i));
    address.ip[0] ^= tag;
    address.ip[sizeof number] = tag;
    return address;
}

std::optional<UdpSocket> socket_of(const sortie_host_options& given) {
    const std::string listen = text_or_empty(given.listen);
    if (listen.empty()) return std::nullopt;
    // A client could not dial port 0, so an address may not have it.
    if (!listen.ends_with(":0")) return std::optional<UdpSocket>{resolve_address(listen)};
    Address local = resolve_address(listen.substr(0, listen.size() - 1) + "1");
    local.port = 0;
    return std::optional<UdpSocket>{local};
}

MatchSetup setup_of(const sortie_host_options& given, const Content& content) {
    MatchSetup setup{.seed = given.seed};
    if (setup.seed == 0) {
        // A seed that a double holds exactly survives every reader of JSON.
        std::array<std::uint8_t, 6> drawn{};
        secure_random(drawn);
        for (const std::uint8_t byte : drawn) setup.seed = setup.seed << 8U | byte;
    }
    if (given.seats < 0 || given.seats > max_seats)
        throw InputError{"'seats' is {}, and must be from 0 to {}", given.seats, max_seats};
    if (given.seats != 0) setup.seats = given.seats;
    if (const std::string name = text_or_empty(given.difficulty); !name.empty())
        setup.difficulty =
            MaybeId<DifficultyDef>::of(content.difficulty.require(name, "difficulty"));
    if (given.param_count > max_params)
        throw InputError{"'param_count' is {}, and the limit is {}", given.param_count, max_params};
    for (std::uint32_t i = 0; i < given.param_count; ++i)
        setup.params.emplace_back(&required((&required(given.params, "params"))[i], "params"));
    return setup;
}

}  // namespace

HostedMatch::HostedMatch(const sortie_host_options& given)
    // The server takes a time of zero to mean never.
    : clock_(given.own_clock != 0 ? std::make_shared<OwnClock>(1s) : nullptr),
      stage_(stage_of(given)),
      socket_(socket_of(given)),
      // Each session is answered the way that it came, so there is no other way to send.
      server_(stage_, options_of(given), [](const Address& /*to*/, ByteView /*datagram*/) {}) {
    serve();
    if (!clock_) worker_.emplace([this] { return serve_in_real_time(); });
}

HostedMatch::~HostedMatch() {
    worker_.reset();
    guarded([&] {
        server_.shut_down();
        return SORTIE_OK;
    });
}

ServerOptions HostedMatch::options_of(const sortie_host_options& given) {
    ServerOptions options;
    options.setup = setup_of(given, stage_->content);
    if (given.bots < 0 || given.bots > options.setup.seats)
        throw InputError{"'bots' is {}, and must be from 0 to the {} seats", given.bots,
                         options.setup.seats};
    options.bots = given.bots;
    options.listener.password = text_or_empty(given.password);
    options.record_folder = path_of(given.replay_folder);
    options.stopwatch = monotonic_time;
    options.log = [this](LogLevel level, std::string_view line) {
        if (level != LogLevel::info) fault_ = printable(line);
    };
    return options;
}

std::shared_ptr<Wire> HostedMatch::attach() {
    auto wire = std::make_shared<Wire>();
    wire->clock = clock_;
    const std::scoped_lock lock{mutex_};
    attached_.push_back({address_of(++wires_made_, wire_tag), wire});
    return wire;
}

void HostedMatch::receive(Time now) {
    for (auto attached = attached_.begin(); attached != attached_.end();) {
        const std::shared_ptr<Wire> wire = attached->wire;
        const bool left = wire->client_left;
        for (const PeerDatagram& datagram : wire->to_server.take_all())
            server_.receive(
                now, attached->address, datagram.bytes,
                [wire](const Address& /*to*/, ByteView bytes) { wire->to_client.push(bytes); });
        attached = left ? attached_.erase(attached) : std::next(attached);
    }
    for (const PeerDatagram& datagram : from_peers.take_all())
        server_.receive(now, address_of(datagram.peer, peer_tag), datagram.bytes,
                        [this, peer = datagram.peer](const Address& /*to*/, ByteView bytes) {
                            to_peers.push(bytes, peer);
                        });
    for (std::size_t count = 0; socket_ && count < DatagramQueue::capacity; ++count) {
        const std::optional<ReceivedDatagram> datagram = socket_->receive();
        if (!datagram) break;
        server_.receive(now, datagram->from, datagram->bytes, socket_->reply_sender());
    }
}

Time HostedMatch::serve() {
    const std::scoped_lock lock{mutex_};
    const Time now = time_by(clock_.get());
    receive(now);
    const Time next = server_.update(now);
    for (const Room& room : server_.rooms()) {
        if (room.game().replay()) replay_ = room.game().replay();
    }
    return next;
}

Time HostedMatch::serve_in_real_time() {
    // Datagrams come in three ways, so it looks for them often instead of waiting on one.
    constexpr Time longest_rest = 4ms;
    try {
        return std::clamp<Time>(serve() - monotonic_time(), 100us, longest_rest);
    } catch (const std::exception& error) {
        const std::scoped_lock lock{mutex_};
        fault_ = printable(error.what());
        return Server::update_interval;
    }
}

void HostedMatch::advance(double seconds) {
    if (!clock_) throw StateError{"the host runs in real time; open it with 'own_clock'"};
    if (std::isnan(seconds) || seconds < 0 || seconds > 60)
        throw InputError{"'seconds' is {}, and must be from 0 to 60", seconds};
    constexpr Time longest_step = 10ms;
    const Time end =
        clock_->load() + std::chrono::round<Time>(std::chrono::duration<double>{seconds});
    do {
        *clock_ = std::min(clock_->load() + longest_step, end);
        serve();
        const std::scoped_lock lock{mutex_};
        for (const Attached& attached : attached_) {
            const std::scoped_lock keeping{attached.wire->keep_mutex};
            if (attached.wire->keep_connection) attached.wire->keep_connection();
        }
    } while (clock_->load() < end);
}

/// The disk's thread names a replay as it makes the file.
void HostedMatch::wait_for_replay_file() {
    std::unique_lock lock{mutex_};
    if (!replay_ || !Storage::file_name(*replay_).empty()) return;
    const std::future<bool> written = server_.files_written();
    lock.unlock();
    if (written.valid()) written.wait_for(server_.options().disk_patience);
}

sortie_host_status HostedMatch::status() {
    wait_for_replay_file();
    const std::scoped_lock lock{mutex_};
    texts_ = {};
    const std::string file = replay_ ? Storage::file_name(*replay_) : "";
    const std::u8string path =
        file.empty() ? u8"" : (server_.options().record_folder / file).u8string();
    sortie_host_status status{.replay = texts_.keep(std::string{path.begin(), path.end()}),
                              .fault = texts_.keep(fault_),
                              .port = socket_ ? socket_->local_address().port : 0,
                              .players = static_cast<std::int32_t>(server_.players())};
    std::ranges::copy(server_.listener().public_key(), std::begin(status.server_key));
    return status;
}

}  // namespace sortie::c_api
