#pragma once

#include <sortie/sortie.h>

#include "shared/client/udp_client.hpp"

namespace sortie::c_api {

/// What a client would draw now, in the C API's terms. Its names point into the client's round.
class Picture {
public:
    void clear();
    void take(UdpClient& link);

    const sortie_status& status() const { return status_; }
    std::span<const sortie_entity> entities() const { return entities_; }
    std::span<const sortie_projectile> projectiles() const { return projectiles_; }

private:
    void take_status(const Round& round);
    void take_things(const Round& round);
    void take_fixtures(const Round& round);
    void take_projectiles(const Round& round);
    sortie_entity& add(std::int32_t kind, EntityId id, const char* definition, Vec3 position,
                       Vec3 size = {});

    sortie_status status_{};
    std::string why_closed_;
    std::vector<sortie_entity> entities_;
    std::vector<sortie_projectile> projectiles_;
};

}  // namespace sortie::c_api
