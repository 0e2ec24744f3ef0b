#pragma once

#include <functional>

#include "shared/core/error.hpp"
#include "shared/net/replication/messages.hpp"
#include "shared/rules/mode/script_defs.hpp"

namespace sortie {

class Round;

/// How well prediction has gone. docs/load-testing.md defines each figure.
struct ClientStats {
    std::int64_t snapshots = 0;
    std::int64_t snapshot_bytes = 0;  ///< This counts only their packed bits.
    std::int64_t agent_updates = 0;
    std::int64_t corrections = 0;
    std::int64_t projectiles_predicted = 0;
    std::int64_t projectiles_confirmed = 0;
    std::int64_t projectiles_rejected = 0;
    std::int64_t projectile_ghosts = 0;
    std::int64_t hit_samples = 0;
    std::int64_t hits_agreed = 0;
    std::int64_t hits_on_dead = 0;
    std::int64_t bad_controls = 0;      ///< Ticks whose controls held a NaN or an infinity.
    std::int64_t reconnects = 0;        ///< Sessions that it opened by itself, after losing one.
    std::int64_t downloaded_bytes = 0;  ///< This counts packs and levels.
};
SORTIE_FIELDS(ClientStats, snapshots, snapshot_bytes, agent_updates, corrections,
              projectiles_predicted, projectiles_confirmed, projectiles_rejected, projectile_ghosts,
              hit_samples, hits_agreed, hits_on_dead, bad_controls, reconnects, downloaded_bytes);

/// A projectile that this client flew came to an end. Each is told at most once.
struct SeenImpact {
    Launch launch;
    Vec3 position;
    EntityId agent;  ///< This is null if it hit the level.
};

/// A game message that a script sent. Its texts are UTF-8, and may hold control characters.
struct ReceivedMessage {
    DefId<MessageDef> def;
    std::string name;
    std::vector<TypedField> layout;
    std::vector<ScriptValue> fields;  ///< There is one for each field of the layout.

    /// Throws InputError if the message has no such field.
    const ScriptValue& field(std::string_view field_name) const {
        const auto found = std::ranges::find(layout, field_name, &TypedField::name);
        if (found == layout.end())
            throw InputError{"the message '{}' has no field '{}'", name, field_name};
        return fields.at(found - layout.begin());
    }
};

/// Called during Client::receive and Client::update. Any may be left empty.
struct ClientCallbacks {
    std::function<void(const Round&)> snapshot;
    std::function<void(const ReliableEvents&)> notices;
    std::function<void(const SeenImpact&)> impact;
    /// Is told how far the shot, as first predicted, was from the server's at the same age.
    std::function<void(float metres)> shot_confirmed;
    std::function<void(const message::Status&)> server_status;
    /// Is given an operator's text, with any control characters escaped.
    std::function<void(const std::string&)> announcement;
    std::function<void(const ReceivedMessage&)> game_message;
    /// Is told of this client's own lines too, once the server has relayed them.
    std::function<void(const message::Chat&)> chat;
    /// Is told of the damage that this client's seat dealt or took, up to that tick.
    std::function<void(std::span<const SeenWound>, Tick)> wounds;
};

/// Where the parts of a client say what they saw.
struct ClientReport {
    ClientStats stats;
    ClientCallbacks callbacks;
};

}  // namespace sortie
