"""Playing, measuring and looking into a pack that has scripts, as its designer would."""

import json
import signal
import unittest
from collections import Counter

from program import ProgramTest, wait_until

DECLARATIONS = """
[variable]
step = { type = "integer", default = 1 }
score = { type = "integer", seen_by = "all" }
luck = { type = "number" }
rang = { type = "bool", lasts = "checkpoint" }
motto = { type = "text", default = "onward" }
offers = { type = "integer", list = 3 }
credits = { type = "integer", scope = "player", seen_by = "owner" }
mark = { type = "text", scope = "entity" }
ending = { type = "text" }
faulty = { type = "bool" }
chatty = { type = "bool" }

[message]
news = { fields = { line = "text", score = "integer" } }
buy = { from = "client", fields.offer = "integer", bots = [{ offer = 2 }], bot_interval = 0.1 }

[objective]
wait = { text = "Wait for the bell" }
"""

RULES = """\
on("start", function()
  print("begun", vars.motto)
  timer("bell"):start(1)
  timer("much later"):start(1000)
  objective("wait"):show()
end)

every(0.5, function()
  vars.score = vars.score + vars.step
  vars.luck = math.random()
  for _, player in ipairs(players()) do
    player.vars.credits = player.vars.credits + 5
    if player.agent then player.agent.vars.mark = "seen" end
  end
end)

on("timer", "bell", function()
  vars.rang = true
  objective("wait"):complete()
  send("news", { line = "<b>ding</b>", score = vars.score })
  if vars.ending == "win" then win() elseif vars.ending == "lose" then lose() end
end)

local function stumble() error("tripped") end
on("tick", function()
  if vars.chatty then for i = 1, 10 do print("line", i) end end
  if vars.faulty then stumble() end
end)
"""
STUMBLES_AT = f"rules.lua:{RULES[:RULES.index('tripped')].count(chr(10)) + 1}:"
GAME = ("--pack", "game")


class ScriptsTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.sortie("pack", "new", "game")
        game = self.folder / "game"
        pack = (game / "pack.toml").read_text()
        (game / "pack.toml").write_text(
            pack.replace("[match]\n", '[match]\nrules = ["rules.lua"]\n'))
        (game / "declarations.toml").write_text(DECLARATIONS)
        (game / "rules.lua").write_text(RULES)

    def sim(self, *arguments: object, ticks: int = 100, exit: int = 0) -> dict:
        return self.sortie("sim", *GAME, "--ticks", ticks, "--json", *arguments, exit=exit).json()

    def events(self, kind: str, replay: object = "a.replay") -> list[dict]:
        return self.sortie("replay", "events", replay, "--kind", kind, "--json").json()["events"]

    def test_two_processes_and_a_save_in_mid_run_give_one_hash(self) -> None:
        whole = self.sim("--param", "step=3", ticks=200)
        self.assertEqual(whole["variables"]["score"], 18)
        self.assertEqual(self.sim("--param", "step=3", ticks=200), whole)
        self.assertNotEqual(self.sim(ticks=200)["hash"], whole["hash"])

        self.sim("--param", "step=3", "--save", "a.save", ticks=47)
        resumed = self.sortie("sim", "--resume", "a.save", "--ticks", 200, "--json",
                              "--record", "a.replay").json()
        self.assertEqual((resumed["hash"], resumed["params"]), (whole["hash"], {"step": 3}))
        self.sortie("replay", "verify", "a.replay")
        self.assert_refused("params", "sim", "--resume", "a.save", "--param", "step=4")
        again = self.sim("--param", "step=4", "--resume", "a.save", "--save", "a.save", ticks=200)
        self.assertEqual(again["hash"], whole["hash"])

    def test_a_param_is_in_the_replay_and_survives_verification(self) -> None:
        played = self.sim("--param", "step=7", "--param", "offers=4,5", "--record", "a.replay")
        result = self.sortie("replay", "verify", "a.replay", "--json").json()["result"]
        self.assertEqual(result["params"], {"offers": [4, 5], "step": 7})
        self.assertEqual(result["variables"], played["variables"])
        self.assertEqual(self.sortie("replay", "info", "a.replay", "--json").json()["params"],
                         ["step=7", "offers=4,5"])
        self.assertRegex(self.sortie("sim", *GAME, "--ticks", 100, "--param", "step=7").stdout,
                         r"(?ms)^variables$.*^  score +21$.*^params\n  step +7$")

    def test_a_bad_param_or_loadout_is_refused_at_the_start(self) -> None:
        for command in (["sim"], ["sim", "--runs", 2], ["audit"], ["serve", "--port", 0],
                        ["loadtest"], ["demo"], ["bench", "--autoplay"], ["bench-soak"]):
            with self.subTest(command):
                self.assert_refused("did you mean 'step'", *command, *GAME, "--param", "stepp=1")
        self.assert_refused("must be an integer", "sim", *GAME, "--param", "step=many")
        self.assert_refused("NAME=VALUE", "sim", *GAME, "--param", "step")
        self.assert_refused("need --autoplay", "bench", *GAME, "--param", "step=1")
        for command in ("sim", "audit", "loadtest"):
            self.assert_refused("did you mean 'scout'", command, "--loadout", "scuot")
            self.assert_refused("from 1 to 100", command, "--loadout", "scout:0")

    def test_a_server_takes_params_from_its_file_and_its_environment(self) -> None:
        (self.folder / "server.toml").write_text(
            'pack = "game"\nparam = ["step=2", "ending=win"]\n')
        for variable, params in [
            ("", {"ending": "win", "step": 2}),
            ("offers=1,2,motto=up, and on,ending=win",
             {"ending": "win", "motto": "up, and on", "offers": [1, 2]}),
        ]:
            folder = self.folder / f"replays{len(variable)}"
            if variable:
                self.environment["SORTIE_PARAM"] = variable
            server = self.serve("--config", "server.toml", "--bots", 1, "--record", folder)
            self.assert_refused("--param", "loadtest", "--connect", server.address,
                                "--param", "step=1")
            self.assert_played(self.play("--connect", server.address))
            self.assertEqual(server.process.stop(signal.SIGINT), 0)
            verdict = self.sortie("replay", "verify", min(folder.glob("*.replay")), "--json").json()
            self.assertEqual(verdict["result"]["params"], params)

    def test_loadouts_go_by_their_weights_over_seats_and_over_seeds(self) -> None:
        mix = ("--loadout", "scout:3", "--loadout", "firebrand")
        seats = self.sim(*mix, ticks=2)["players"]
        seeds = [self.sim(*mix, "--bots", 1, "--seed", seed, ticks=2)["players"][0]
                 for seed in range(1, 5)]
        for players in (seats, seeds):
            self.assertEqual(Counter(player["loadout"] for player in players),
                             {"scout": 3, "firebrand": 1})
        weapons = self.sim("--loadout", "scout", "--runs", 2, ticks=900)["damage_by_weapon"]
        self.assertIn("marksman", weapons)
        self.assertNotIn("rifle", weapons)

    def test_load_test_bots_get_their_loadouts_with_a_token_or_without(self) -> None:
        self.new_key("backend.key")
        for folder, keys in (("plain", ()), ("tokens", ("--token-key", "backend.key"))):
            self.assert_played(self.start("loadtest", "--bots", 3, "--duration", 0.2, "--json",
                                          "--loadout", "scout:2", "--loadout", "firebrand",
                                          "--record", folder, *keys))
            players = self.sortie("replay", "verify", folder, "--json").json()["result"]["players"]
            self.assertEqual(Counter(player["loadout"] for player in players),
                             {"scout": 2, "firebrand": 1})

    def test_a_load_test_counts_each_match_once_and_its_bots_send_messages(self) -> None:
        server = self.serve(*GAME, "--param", "ending=lose", "--record", "replays")
        bots = self.start_bots(server, 3)
        # The third match begins only once two have ended.
        wait_until(lambda: len(self.replays()) >= 3)
        bots.stop(signal.SIGINT)
        server.process.stop(signal.SIGINT)
        figures = self.assert_played(bots)
        self.assertEqual(figures["matches_won"], 0)
        self.assertIn(figures["matches_lost"], range(1, len(self.replays()) + 1))
        sent = [event for event in self.events("messages", self.replays()[1])
                if event["from"] == "client"]
        self.assertEqual((sent[0]["name"], sent[0]["fields"]), ("buy", {"offer": 2}))
        self.assertIn(sent[0]["seat"], range(3))

    def test_an_error_is_shown_once_and_fails_a_run_that_still_gives_its_result(self) -> None:
        for command, errors in [(["sim"], 20), (["sim", "--runs", 3, "--jobs", 2], 60),
                                (["audit", "--runs", 2], 40)]:
            with self.subTest(command):
                run = self.sortie(*command, *GAME, "--ticks", 20, "--param", "faulty=true",
                                  "--json", exit=1)
                self.assertEqual(run.json()["script_errors"], errors)
                self.assertEqual(run.stderr.count("tripped"), 1)
                self.assertRegex(run.stderr, rf"{STUMBLES_AT} tripped.*\n(?s:.*)stumble")

    def test_what_scripts_print_is_shown_within_a_limit(self) -> None:
        run = self.sortie("sim", *GAME, "--ticks", 200, "--param", "chatty=true")
        lines = run.stderr.splitlines()
        self.assertRegex(lines[0], r"^seed 1, tick 1: begun.+onward$")
        self.assertEqual(len(lines), 1001)
        self.assertIn("first 1000 lines", lines[-1])

    def test_many_runs_report_their_variables(self) -> None:
        figures = self.sim("--runs", 3, "--jobs", 2)
        variables = figures["variables"]
        self.assertEqual(figures, self.sim("--runs", 3))
        self.assertEqual(variables["score"], {"mean": 3, "min": 3, "max": 3})
        self.assertEqual((variables["rang"]["mean"], variables["credits"]["max"]), (1, 15))
        self.assertNotIn("motto", variables)
        lucks = [self.sim("--seed", seed)["variables"]["luck"] for seed in (1, 2, 3)]
        self.assertEqual((variables["luck"]["min"], variables["luck"]["max"]),
                         (min(lucks), max(lucks)))
        self.assertAlmostEqual(variables["luck"]["mean"], sum(lucks) / 3)
        rows = self.sortie("sim", *GAME, "--ticks", 100, "--runs", 2, "--csv").stdout.splitlines()
        self.assertLessEqual({"script_errors,,0", "variables,score.mean,3.0"}, set(rows))

    def test_a_replay_tells_what_the_scripts_did_with_a_view_track_or_without(self) -> None:
        for replay, flags in (("a.replay", ()), ("bare.replay", ("--no-view-track",))):
            self.sim("--param", "faulty=true", "--bots", 1, "--record", replay, *flags, exit=1)
            self.sortie("replay", "verify", replay)
        self.assertEqual(self.sortie("replay", "events", "a.replay").stdout,
                         self.sortie("replay", "events", "bare.replay").stdout)

        [bell] = self.events("timers")
        self.assertEqual(bell["name"], "bell")
        self.assertEqual([sent for sent in self.events("messages") if sent["from"] == "server"], [
            {"tick": bell["tick"], "event": "messages", "name": "news", "from": "server",
             "seat": None, "fields": {"line": "<b>ding</b>", "score": 2}}])
        self.assertRegex(self.events("prints")[0]["text"], "begun.+onward")
        self.assertEqual([(event["name"], event["state"]) for event in self.events("objectives")],
                         [("wait", "active"), ("wait", "done")])
        errors = self.events("script_errors")
        self.assertEqual((len(errors), errors[0]["message"]), (100, f"{STUMBLES_AT} tripped"))
        self.assertIn("tick", errors[0]["handler"])
        changes = [(event["name"], event["value"], event["player"])
                   for event in self.events("variables") if event["name"] != "luck"]
        self.assertCountEqual(changes, [("rang", True, None),
                                        *(("score", n, None) for n in (1, 2, 3)),
                                        *(("credits", n, "Bot 1") for n in (5, 10, 15))])

    def test_a_dump_and_a_diff_name_the_variables(self) -> None:
        self.sim("--param", "offers=4,5", "--record", "a.replay")
        tables = self.sortie("replay", "dump", "a.replay", "--tick", 40, "--json").json()["tables"]
        scripts = tables["scripts"]
        self.assertEqual(
            [scripts["variables"][name] for name in ("score", "rang", "motto", "offers")],
            [1, False, "onward", [4, 5]])
        self.assertEqual([timer["name"] for timer in scripts["timers"]], ["bell", "much later"])
        self.assertEqual([(shown["def"], shown["state"]) for shown in scripts["objectives"]],
                         [("wait", "active")])
        self.assertEqual(tables["roster"]["players"][0]["variables"], {"credits": 5})
        self.assertEqual([row["variables"] for row in tables["variables"]], [{"mark": "seen"}] * 4)

        self.sim("--param", "step=2", "--record", "b.replay")
        self.assertIn("scripts.variables.step: 1 != 2",
                      self.sortie("replay", "diff", "a.replay", "b.replay", exit=1).stdout)
        tables["roster"]["players"][1]["variables"]["credits"] = 6
        (self.folder / "edited.json").write_text(json.dumps({"tick": 40, "tables": tables}))
        self.assertIn("roster.players[1].variables.credits: 5 != 6",
                      self.sortie("replay", "diff", "a.replay", "edited.json", exit=1).stdout)

    def test_the_benchmarks_show_each_handler_and_the_scripts_memory(self) -> None:
        figures = self.sortie("bench", "--autoplay", *GAME, "--ticks", 200, "--json").json()
        self.assertEqual(figures["hash"], self.sim(ticks=200)["hash"])
        self.assertEqual(sorted(row["calls"] for row in figures["handlers"]), [1, 1, 6, 200])
        self.assertAlmostEqual(sum(row["share"] for row in figures["handlers"]),
                               figures["script_share"])
        self.assertGreater(figures["script_bytes_start"], 0)
        self.assertGreaterEqual(figures["script_bytes_peak"], figures["script_bytes_end"])
        plain = self.sortie("bench", "--autoplay", "--ticks", 20, "--json").json()
        self.assertEqual((plain["handlers"], plain["script_bytes_peak"]), ([], 0))

        soak = self.sortie("bench-soak", *GAME, "--hours", 0.004, "--json").json()
        self.assertGreater(max(soak["script_bytes"]), 0)


if __name__ == "__main__":
    unittest.main()
