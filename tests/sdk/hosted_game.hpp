#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <sortie/sortie.h>

#include "tests/support/files.hpp"

namespace sortie::testing {

/// Gives the whole of one of the C API's lists.
template <class Item, class Get, class... Arguments>
std::vector<Item> list_of(Get get, const sortie_client* client, Arguments... arguments) {
    const std::int32_t count = get(client, arguments..., nullptr, 0, sizeof(Item));
    EXPECT_GE(count, 0) << sortie_last_error();
    std::vector<Item> items(std::max(count, 0));
    get(client, arguments..., items.data(), items.size(), sizeof(Item));
    return items;
}

/// A client of the C API, with its controls and what it has been told.
struct Seated {
    struct Event : sortie_event {
        std::string its_name;
        std::string its_text;
        std::string its_weapon;
    };

    Seated() = default;
    Seated(const Seated&) = delete;
    Seated& operator=(const Seated&) = delete;
    ~Seated() { sortie_disconnect(client); }

    void update() {
        ASSERT_EQ(sortie_update(client, &input, sizeof input), SORTIE_OK) << sortie_last_error();
        sortie_get_status(client, &status, sizeof status);
        for (const sortie_event& event : list_of<sortie_event>(sortie_get_events, client))
            events.push_back({event, event.name, event.text, event.weapon});
    }

    std::optional<Event> first(std::int32_t kind) const {
        const auto found = std::ranges::find(events, kind, &Event::kind);
        return found == events.end() ? std::nullopt : std::optional{*found};
    }
    /// Gives a blank one if there is none.
    sortie_entity entity(std::int32_t kind, std::string_view definition) const {
        for (const sortie_entity& one : list_of<sortie_entity>(sortie_get_entities, client)) {
            if (one.kind == kind && one.definition == definition) return one;
        }
        return {};
    }
    std::vector<sortie_player> players() const {
        return list_of<sortie_player>(sortie_get_players, client);
    }
    sortie_player player() const { return players().at(status.player); }
    std::vector<sortie_value> variable(const char* name, std::uint32_t subject = 0) const {
        return list_of<sortie_value>(sortie_get_variable, client, name, subject);
    }

    sortie_client* client = nullptr;
    sortie_input input{};
    sortie_status status{};
    std::vector<Event> events;
};

/// A small game that is hosted from bytes. Its clock is the test's, so it takes no real time.
class HostedGame : public ::testing::Test {
protected:
    void TearDown() override { sortie_host_close(host); }

    void open(sortie_host_options options = {.own_clock = 1}) {
        std::vector<sortie_file> given;
        given.reserve(files.size());
        for (const auto& [path, text] : files)
            given.push_back(
                {path, reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
        const std::string replays = folder.path().string();
        options.files = given.data();
        options.file_count = given.size();
        options.replay_folder = replays.c_str();
        options.seed = 1;
        ASSERT_EQ(sortie_host_open(&options, sizeof options, &host), SORTIE_OK)
            << sortie_last_error();
    }

    void connect(Seated& who, const sortie_options& options) {
        ASSERT_EQ(sortie_connect(&options, sizeof options, &who.client), SORTIE_OK)
            << sortie_last_error();
        seated.push_back(&who);
    }

    void join(Seated& who, const char* name) {
        connect(who, {.name = name, .host = host});
        ASSERT_TRUE(run_until([&] { return who.status.agent != 0 && who.status.player >= 0; }));
    }

    void frame(double seconds = 1.0 / 60) {
        ASSERT_EQ(sortie_host_advance(host, seconds), SORTIE_OK) << sortie_last_error();
        for (Seated* who : seated) who->update();
    }
    void run(int frames) {
        for (int i = 0; i < frames; ++i) frame();
    }
    bool run_until(const std::function<bool()>& done) {
        for (int i = 0; i < 1800 && !done() && !HasFatalFailure(); ++i) frame();
        return done();
    }
    sortie_host_status host_status() const {
        sortie_host_status status{};
        EXPECT_EQ(sortie_host_get_status(host, &status, sizeof status), SORTIE_OK);
        return status;
    }
    static void order(const Seated& who, const char* what) {
        const sortie_value field{.name = "what", .text = what, .type = SORTIE_TYPE_TEXT};
        ASSERT_EQ(sortie_send_message(who.client, "order", &field, 1, sizeof field), SORTIE_OK)
            << sortie_last_error();
    }

    std::vector<std::pair<const char*, std::string_view>> files{
        {"pack.toml", R"(
            match = { player = "diver", level = "yard", rules = ["rules.lua"], respawns = 5, win_when_cleared = false }
            level.yard.file = "yard.obj"
            button.boost.text = "Boost"
            button.deploy.text = "Deploy"
            projectile.bullet.damage = 10
            weapon.rifle = { projectile = "bullet", magazine = 30, reload_time = 1, spread = 0 }
            weapon.beam = { projectile = "bullet", heat.per_shot = 0.3 }
            status.haste = { duration = 4 }
            area.aura = { radius = 3, duration = 2 }
            usable.lever.hold = 2
            objective.hold.text = "Hold on"
            agent.dummy = { health.points = 30, body.speed = 0 }
            agent.turret = { weapons = ["rifle"], body.speed = 0 }
            ability.turret = { button = "deploy", summon = { agent = "turret", ahead = true } }
            variable.score = { type = "integer", seen_by = "all", default = 7 }
            variable.picks = { type = "text", list = 3, scope = "player", seen_by = "owner" }
            message.order = { from = "client", per_second = 30, fields = { what = "text" } }
            message.pick = { from = "client", fields = { at = "position", share = "number" } }
            message.picked.fields = { at = "position", by = "entity", share = "number" }

            [agent.diver]
            weapons = ["rifle", "beam"]
            abilities = ["rush", "turret"]
            health = { points = 100, bleed_out = 5, revive_time = 2, shield.points = 20 }

            [ability.rush]
            button = "boost"
            charges = 2
            cooldown = 10
            tell = 0
            recovery = 0
            applies = ["haste"]
            area = "aura"
        )"},
        {"rules.lua", R"(
            on("level", function()
              objective("hold"):show()
              objective("hold"):progress(2, 3)
              timer("hold"):start(90)
            end)
            on("message", "order", function(player, order)
              if order.what == "fall" then player.agent:hurt(150) end
              if order.what == "score" then vars.score = vars.score + 1 end
            end)
            on("message", "pick", function(player, pick)
              player.vars.picks = { "red", "blue" }
              send("picked", { at = pick.at, by = player.agent, share = pick.share })
            end)
        )"},
        {"yard.markers.toml", R"(marker = [
            { kind = "player_spawn", position = [0, 0, 0] },
            { kind = "enemy", definition = "dummy", position = [0, 0, 8] },
            { kind = "usable", definition = "lever", position = [0, 1, -1.2] },
            { kind = "mover", name = "lift", position = [8, 0, 8], size = [2, 0.2, 2], to = [8, 4, 8] },
            { kind = "wall", name = "fence", position = [-8, 0, 8], size = [3, 2, 0.4] },
        ])"},
        {"yard.obj", "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n"}};
    TemporaryFolder folder;
    sortie_host* host = nullptr;
    Seated ada;
    Seated bo;
    std::vector<Seated*> seated;
};

}  // namespace sortie::testing
