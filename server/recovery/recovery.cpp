#include "server/recovery/recovery.hpp"

#include <fmt/format.h>

#include "shared/core/thread_pool.hpp"

namespace sortie {

struct Recovery::Shared {
    Shared(const ServerOptions& options, std::shared_ptr<Journal> reports)
        : journal(std::move(reports)), finder(options, journal), threads(options.threads) {}

    std::shared_ptr<Journal> journal;
    OrphanFinder finder;
    int threads;

    std::atomic<bool> busy = false;
    std::mutex mutex;
    std::vector<RecoveredMatch> recovered;
    std::vector<RoomState> elsewhere;

    void note_elsewhere(std::vector<RoomState> rooms) {
        const std::scoped_lock lock{mutex};
        elsewhere.swap(rooms);
    }

    void take_up(const Vacancies& vacancies) {
        std::vector<Orphan> orphans = finder.search(vacancies);
        if (orphans.empty()) return;
        // Some of those may be this server's now.
        note_elsewhere({});
        Rebuilder rebuilder{vacancies.campaign};
        std::vector<std::optional<RecoveredMatch>> rebuilt(orphans.size());
        ThreadPool{threads}.run(orphans.size(), [&](std::size_t index) {
            const std::filesystem::path replay = orphans[index].file.path();
            try {
                rebuilt[index].emplace(rebuilder.rebuild(orphans[index]));
            } catch (const std::exception& error) {
                finder.give_up(replay, error.what());
            }
        });
        const std::scoped_lock lock{mutex};
        for (std::optional<RecoveredMatch>& match : rebuilt) {
            if (match) recovered.push_back(*std::move(match));
        }
    }

    void look(const Vacancies& vacancies, bool curious) {
        try {
            if (vacancies.count > 0) take_up(vacancies);
            note_elsewhere(curious ? finder.matches_elsewhere() : std::vector<RoomState>{});
        } catch (const std::exception& error) {
            journal->log(LogLevel::error,
                         fmt::format("looking for matches to take up failed: {}", error.what()));
        }
        busy = false;
    }
};

Recovery::Recovery(const ServerOptions& options, std::shared_ptr<Journal> journal)
    : options_(options),
      shared_(std::make_shared<Shared>(options, std::move(journal))),
      worker_(0, options.disk_patience, options.stopwatch) {}

bool Recovery::is_due(Time now) const {
    // One look more than is asked for forgets what the others found.
    return (options_.recover || next_look_ < curious_until_ + interval) && now >= next_look_ &&
           !shared_->busy;
}

void Recovery::look(Time now, Vacancies vacancies) {
    next_look_ = now + interval;
    shared_->busy = true;
    worker_.post_always([shared = shared_, vacancies = std::move(vacancies),
                         curious = now < curious_until_] { shared->look(vacancies, curious); });
}

std::vector<RecoveredMatch> Recovery::take() {
    const std::scoped_lock lock{shared_->mutex};
    return std::exchange(shared_->recovered, {});
}

std::optional<Address> Recovery::find_server(Time now, const JoinRequest& request) {
    curious_until_ = now + curiosity;
    const std::scoped_lock lock{shared_->mutex};
    for (const RoomState& room : shared_->elsewhere) {
        if (request.spectator ? room.name == request.match
                              : room.seating.seat_of_key(request).has_value())
            return room.server;
    }
    return std::nullopt;
}

bool Recovery::knows_other_servers(Time now) {
    curious_until_ = now + curiosity;
    const std::scoped_lock lock{shared_->mutex};
    return !shared_->elsewhere.empty();
}

}  // namespace sortie
