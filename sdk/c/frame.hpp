#pragma once

#include "sdk/c/event_log.hpp"
#include "sdk/c/hud.hpp"
#include "sdk/c/picture.hpp"

namespace sortie::c_api {

/// All that one update gives. It owns or shares all that it points to, so it stays as it is while
/// another thread keeps the connection.
struct Frame {
    /// Shows a match, or else nothing if the scene is null.
    void show(const Scene* scene, EventLog& log);

    std::vector<sortie_value> variable(std::string_view name, std::uint32_t subject) const;
    std::vector<sortie_triangle> triangles(std::int32_t kind, std::uint32_t id) const;
    const std::string& json(std::int32_t what) const;

    Picture picture;
    Hud hud;
    EventBatch events;

private:
    std::shared_ptr<const Content> content_;
    std::shared_ptr<const ClientLevel> level_;
    std::optional<GameView> game_;
    // These are made when they are asked for.
    mutable Texts variable_texts_;
    mutable std::string pack_json_;
    mutable std::string markers_json_;
};

/// A live match or a replay.
class Source {
public:
    virtual ~Source() = default;
    virtual void update(const Controls& controls, Frame& frame) = 0;
};

}  // namespace sortie::c_api

// NOLINTNEXTLINE(readability-identifier-naming): the C API names it.
struct sortie_client {
    std::unique_ptr<sortie::c_api::Source> source;
    sortie::c_api::Frame frame;
};
