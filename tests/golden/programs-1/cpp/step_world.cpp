// Steps the built-in game with four autoplay players, to the hash that this prints:
//
//   sortie sim --seed 1 --bots 4 --ticks 3600
#include <iostream>

#include "shared/core/text.hpp"
#include "sim/match.hpp"
#include "tools/game/open_game.hpp"

int main() try {
    using namespace sortie;
    Match match{open_game({}), MatchSetup{.seed = 1, .seats = 4}};
    const World& world = match.world();

    std::vector<Command> commands{{CommandKind::autoplay, 0},
                                  {CommandKind::autoplay, 1},
                                  {CommandKind::autoplay, 2},
                                  {CommandKind::autoplay, 3}};
    int ticks_with_props_awake = 0;
    while (world.now < 3600 && world.score.outcome == Outcome::running) {
        match.step(commands);
        commands.clear();
        if (std::ranges::any_of(world.props.rows(), [](const Prop& prop) { return !prop.asleep; }))
            ++ticks_with_props_awake;
    }
    std::cout << "hash " << to_hex(match.hash()) << "\nticks_with_props_awake "
              << ticks_with_props_awake << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
