#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "../scene/yard.hpp"
#include "loaders/game/pack_folder.hpp"
#include "shared/bake/bake.hpp"
#include "sim/ai/brains/explain.hpp"

namespace sortie::testing {

/// A scenario with the questions that tests ask of brains.
class Field : public Yard {
public:
    using Yard::Yard;

    const Awareness& mind(EntityId id) const { return world().awareness.at(id); }
    const Engagement& tickets(EntityId id) const { return world().engagements.at(id); }
    Explanation why(EntityId id) const { return explain(id, world(), stage()); }

    bool is_running(EntityId id, std::string_view name) const {
        return std::ranges::any_of(why(id).branch, [&](const Explanation::Step& step) {
            return step.name == name || step.node == name;
        });
    }

    std::ptrdiff_t engaged_with(EntityId player) const {
        return std::ranges::count(world().engagements.rows(), player, &Engagement::player);
    }

    std::ptrdiff_t count_of(std::string_view agent) const {
        return std::ranges::count(world().agents.rows(), stage().content.agent.find(agent).value(),
                                  &Identity::def);
    }

    /// The names of the abilities cast so far.
    std::vector<std::string> casts() const {
        std::vector<std::string> names;
        for (const Tell& tell : log().tell)
            names.push_back(stage().content.ability.name(tell.ability));
        return names;
    }

    /// Runs that many ticks, and looks at the world before each.
    template <class Watch>
    void run_watching(Ticks ticks, const Watch& watch) {
        const Tick end = world().now + ticks;
        run_until(
            [&] {
                watch();
                return world().now == end;
            },
            ticks);
    }
};

/// A stage whose pack has "t.xml", with this as its main tree and `others` beside that.
inline std::shared_ptr<const Stage> stage_with_tree(std::string_view toml, std::string_view main,
                                                    Mesh mesh = open_floor(),
                                                    std::string_view others = "",
                                                    std::vector<Marker> markers = {}) {
    const std::string xml = fmt::format(
        R"(<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">{}</BehaviorTree>{}</root>)",
        main, others);
    return stage_of(toml, std::move(mesh), std::move(markers),
                    {{"t.xml", to_bytes(as_bytes(xml))}});
}

/// The built-in game's definitions, on a level with no encounters.
inline std::shared_ptr<const Stage> built_in_cast_on(Mesh mesh, std::vector<Marker> markers = {}) {
    Pack pack = built_in_pack();
    pack["pack.toml"] =
        to_bytes(as_bytes(std::string_view{"match.player = 'post'\nagent.post = { health.points = "
                                           "1e6, poise.toughness = 1e6, body.mass = 1e6 }\n"
                                           "projectile.finisher = { damage = 1e6 }"}));
    BakedLevel level = bake_mesh(std::move(mesh), {}).level;
    level.markers = std::move(markers);
    return std::make_shared<Stage>(encode_pack(pack), encode_level(level));
}

inline Mesh floor_with_block(Vec3 min, Vec3 max) {
    Mesh mesh = open_floor();
    add_block(mesh, min, max);
    return mesh;
}

}  // namespace sortie::testing
