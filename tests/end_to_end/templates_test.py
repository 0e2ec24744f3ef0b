"""Each template of `pack new`, as a designer first meets it."""

import re
import subprocess
import unittest
from pathlib import Path

from program import ROOT, ProgramTest

SCRIPTED = ("minimal", "salvage", "towers")


class TemplatesTest(ProgramTest):
    def new(self, template: str) -> Path:
        self.sortie("pack", "new", template, "--template", template)
        return self.folder / template

    def luacheck(self, *arguments: object) -> None:
        checked = subprocess.run(["luacheck", "--no-config", "--no-color", "--std", "lua54",
                                  *map(str, arguments)], capture_output=True, text=True)
        self.assertEqual(checked.returncode, 0, checked.stdout + checked.stderr)

    def test_each_is_checked_with_no_warnings(self) -> None:
        for template in ("campaign", *SCRIPTED):
            with self.subTest(template):
                report = self.sortie("pack", "check", self.new(template), "--json").json()
                self.assertEqual(report["warnings"], [])

    def test_their_own_tests_pass(self) -> None:
        for template in SCRIPTED:
            with self.subTest(template):
                pack = self.new(template)
                written = sum(file.read_text().count('test("') for file in pack.rglob("*_test.lua"))
                tests = self.start("pack", "test", pack, "--json").json()
                self.assertEqual(tests["failures"], [])
                self.assertGreaterEqual(tests["passed"], max(written, 1))

    def test_two_teams_of_players_play_to_a_winner(self) -> None:
        duel = ROOT / "tests/packs/duel"
        self.assertEqual(self.sortie("pack", "test", duel, "--json").json()["passed"], 1)

    def test_perks_classes_and_turrets_agree(self) -> None:
        perks = ROOT / "tests/packs/perks"
        self.assertEqual(self.sortie("pack", "test", perks, "--json").json()["passed"], 3)

    def test_variables_that_no_save_could_hold_end_the_match(self) -> None:
        pack = self.new("minimal")
        (pack / "bag.toml").write_text(
            '[variable.bag]\ntype = "text"\nlist = 256\nscope = "entity"\n[usable.crate]\n')
        (pack / "rules.lua").write_text(
            'on("tick", function() local bag = {}\n'
            '  for i = 1, 256 do bag[i] = ("x"):rep(1024) end\n'
            '  spawn("crate", vec(0, 0, 0)).vars.bag = bag end)\n')
        self.assert_refused("the variables hold more than", "sim", "--pack", pack, "--ticks", 20)

    def test_the_check_finds_a_misspelt_timer_and_markers_that_cannot_work(self) -> None:
        pack = self.new("minimal")
        (pack / "rules.lua").write_text(
            'on("start", function() timer("extract"):start(9) end)\non("timer", "extrct", lose)\n')
        self.assertIn("rules.lua:2: no script names a timer 'extrct'; did you mean 'extract'?",
                      self.sortie("pack", "check", pack, "--json").json()["warnings"])
        markers = pack / "yard.markers.toml"
        sound = markers.read_text().rstrip().removesuffix("]")
        for wall, cause in (("position = [-15, 0, 0]", "player_spawn"),
                            ("position = [0, 0, 9], health = 0", "'health' must be above 0")):
            markers.write_text(f'{sound}{{ kind = "wall", size = [4, 3, 4], {wall} }}]')
            self.assert_refused(cause, "pack", "check", pack)

    def test_an_export_spares_a_client_every_download(self) -> None:
        pack = self.new("minimal")
        self.sortie("pack", "export", pack, "assets")
        server = self.serve("--pack", pack)
        self.assert_played(self.play("--connect", server.address, "--cache", "cache"))
        exported, cached = (
            {file.name: file.read_bytes() for file in (self.folder / name).iterdir()}
            for name in ("assets", "cache"))
        self.assertEqual(len(exported), 2)
        self.assertEqual(cached, exported)

    def test_a_failing_test_names_its_line_and_leaves_a_replay(self) -> None:
        (self.new("minimal") / "wrong_test.lua").write_text(
            'test("wrong", function()\n  join("Ada")\n  run(1)\n  expect(vars.kills, 7)\nend)\n')
        tests = self.sortie("pack", "test", "minimal", "--json", exit=1).json()
        self.assertEqual((tests["passed"], tests["failed"]), (1, 1))
        failure, = tests["failures"]
        self.assertEqual(failure["message"], "wrong_test.lua:4: expected 7, but got 0")
        verified = self.sortie("replay", "verify", failure["replay"], "--json").json()
        self.assertEqual(verified["result"]["players"][0]["name"], "Ada")
        self.assertIn(f"sortie replay view {failure['replay']}",
                      self.sortie("pack", "test", "minimal", exit=1).stdout)

    def test_the_annotations_are_lua_and_name_all_that_the_scripts_call(self) -> None:
        packs = [self.new(template) for template in SCRIPTED]
        annotations = packs[0] / "sortie.d.lua"
        self.luacheck(annotations, "--only", "011")  # That is a syntax error.
        api = re.findall(r"^function (\w+)\(", annotations.read_text(), re.MULTILINE)
        self.assertLessEqual({"on", "every", "win", "lose", "test", "expect"}, set(api))
        scripts = [file for pack in packs for file in pack.rglob("*.lua")
                   if file.name != annotations.name]
        self.luacheck(*scripts, "--max-line-length", 100, "--globals", "vars",
                      "--read-globals", "match", *api)

    def test_autoplay_wins_salvages_mission_by_its_objectives(self) -> None:
        self.new("salvage")
        for bots in (1, 4):
            with self.subTest(bots=bots):
                result = self.sortie("sim", "--pack", "salvage", "--bots", bots, "--json").json()
                self.assertEqual((result["outcome"], result["script_errors"]), ("won", 0))
                self.assertEqual(result["variables"]["stage"], 4)
                self.assertGreater(result["variables"]["score"], 2000)

    def test_a_param_chooses_salvages_horde(self) -> None:
        self.new("salvage")
        result = self.sortie("sim", "--pack", "salvage", "--param", "mode=horde", "--ticks", 6000,
                             "--json").json()
        self.assertEqual((result["outcome"], result["script_errors"]), ("running", 0))
        self.assertGreater(result["variables"]["wave"], 1)


if __name__ == "__main__":
    unittest.main()
