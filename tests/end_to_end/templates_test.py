"""Each template of `pack new`, as a designer first meets it."""

import re
import subprocess
import unittest
from pathlib import Path

from program import ROOT, ProgramTest

SCRIPTED = ("minimal", "salvage")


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

    def test_a_failing_test_names_its_line_and_leaves_a_replay(self) -> None:
        (self.new("minimal") / "wrong_test.lua").write_text(
            'test("wrong", function()\n  join("Ada")\n  run(1)\n  expect(vars.kills, 7)\nend)\n')
        tests = self.sortie("pack", "test", "minimal", "--json", exit=1).json()
        self.assertEqual((tests["passed"], tests["failed"]), (1, 1))
        failure, = tests["failures"]
        self.assertEqual(failure["message"], "wrong_test.lua:4: expected 7, but got 0")
        verified = self.sortie("replay", "verify", failure["replay"], "--json").json()
        self.assertEqual(verified["result"]["players"][0]["name"], "Ada")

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
