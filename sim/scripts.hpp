#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "shared/core/entity.hpp"
#include "shared/core/vec3.hpp"

// What the step needs of a pack's Lua scripts. sim/script has the rest.

namespace sortie {

class Campaign;
class NavQuery;
struct Events;
struct Stage;
struct World;

/// Is called with a handler's name as that begins and as it ends, so a benchmark can time it.
using HandlerObserver = std::function<void(std::string_view handler, bool ended)>;

/// What scripts act on in one tick.
struct ScriptScene {
    World& world;
    Events& events;
    NavQuery& nav;
    const Stage& stage;
    const HandlerObserver* observer = nullptr;
};

/// The moments of a tick at which handlers run. Each event belongs to one.
enum class ScriptPoint : std::uint8_t {
    commands_taken,
    damage_scaled,
    damage_landed,  ///< Those who died are still in the world.
    agents_spawned,
    run_judged,
};

/// What a brain function returned. One that failed counts as having returned false.
struct BrainAnswer {
    bool succeeded = false;
    bool running = false;
    std::optional<Vec3> position;
    float number = 0;
};

/// Scripts hold no state, so a new one gives the same results at any tick. A call throws InputError
/// if they pass a limit that is not exact, after which the match cannot go on.
class Scripts {
public:
    /// Gives null for a pack with no scripts. Throws InputError with each fault's file and line.
    static std::unique_ptr<Scripts> load(const Campaign& campaign);

    virtual ~Scripts() = default;

    /// Begins a tick. The other calls act on this scene.
    virtual void attach(const ScriptScene& scene) = 0;
    virtual void run(ScriptPoint point) = 0;
    /// A function that is asked only for a score may change nothing.
    virtual BrainAnswer call_brain(std::string_view function, EntityId agent, bool may_act) = 0;

    /// Gives the bytes that Lua holds.
    virtual std::size_t memory() const = 0;
};

}  // namespace sortie
