#pragma once

#include "server/room.hpp"

namespace sortie {

// These are as the admin API shows them.

Json client_json(SessionId id, const ClientSession& client, Time now);
Json match_json(Room& room, Time now);
/// Gives the name of the replay's file, or null while there is none.
Json replay_json(const std::shared_ptr<Storage::Replay>& replay);

}  // namespace sortie
