"""A pack as a designer meets it: its faults, its files as people save them, and the tutorial."""

import csv
import json
import re
import shlex
import signal
import tomllib
import unittest
from pathlib import Path

import jsonschema

from program import ROOT, ProgramTest, wait_until


def replace(file: Path, old: str, new: str) -> int:
    """Gives the line."""
    text = file.read_text()
    file.write_text(text.replace(old, new, 1))
    return text[:text.index(old)].count("\n") + 1


class PacksTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.sortie("pack", "new", "game")
        self.game = self.folder / "game"

    def assert_faults(self, *edits: tuple[str, str, str, str]) -> None:
        """Each edit's file and line are named once, with the mend, and nothing else is."""
        places = [f"{file}:{replace(self.game / file, old, new)}: " for file, old, new, _ in edits]
        faults = self.sortie("pack", "check", "game", exit=2).stderr.splitlines()
        for place, (*_, mend) in zip(places, edits):
            self.assertEqual([mend in fault for fault in faults if place in fault], [True], faults)
        self.assertEqual(len(faults), len(edits), faults)

    def test_level_commands_take_a_packs_own_markers(self) -> None:
        (self.game / "nests.toml").write_text('marker.nest.keys.label = "text"')
        (self.folder / "a.obj").write_text("v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n")
        (self.folder / "a.markers.toml").write_text(
            'marker = [{ kind = "nest", position = [5, 0, 5], label = "<b>" }]')
        bake = ("level", "bake", "a.obj", "-o", "a.level")
        self.assertIn("no marker kind 'nest'", self.sortie(*bake, exit=2).stderr)
        self.sortie(*bake, "--pack", "game")
        info = self.sortie("level", "info", "a.level", "--json", "--svg", "a.svg").json()
        self.assertEqual(info["pack_markers"], [
            {"kind": "nest", "name": "", "position": [5, 0, 5], "keys": {"label": "<b>"}}])
        self.assertIn("nest: label = '&lt;b&gt;'", (self.folder / "a.svg").read_text())
        (self.game / "nests.toml").write_text('marker.nest.keys.label = "bool"')
        refused = self.sortie("level", "info", "a.level", "--pack", "game", exit=2)
        self.assertIn("'label' must be true or false", refused.stderr)

    def test_check_lists_faults_of_every_kind_at_once(self) -> None:
        self.assert_faults(
            ("weapons.toml", "reload_time = 1.2", "relaod_time = 1.2", "mean 'reload_time'"),
            ("props.toml", "[prop.", "[agent.wasp]\n[prop.", "already defined at enemies/"),
            ("props.toml", "mass = 40", "mass = 'heavy'", "must be a number"),
            ("pack.toml", "restarts = 2", "restarts = -1", "from 0 to 10000"),
            ("enemies/flyers.toml", '["stinger"]', '["stingr"]', "did you mean 'stinger'"),
            ("pack.toml", "normal = {}", "normal.extends = 'normal'", "circular"),
            ("trees/wasp.xml", "<SeesTarget/>", "<SeesTarge/>", "did you mean 'SeesTarget'"),
            ("trees/wasp.xml", '"bombing"', '"bombin"', "did you mean 'bombing'"),
            ("levels/crucible.markers.toml", "[33, 0, 0]", "[33, 30, 0]", "move it over a floor"),
            ("levels/crucible.toml", 'close = "arena"', 'close = "arean"', "did you mean 'arena'"),
            ("levels/foundry.markers.toml", '"marksman"', '"marksmen"', "which the pack lacks"))

    def test_check_finds_a_circle_of_scripts_and_an_objective_behind_a_shut_door(self) -> None:
        replace(self.game / "levels/crucible.toml", '{ open = "arena" }, { obj', "{ obj")
        faults = self.sortie("pack", "check", "game", exit=2).stderr
        self.assertRegex(faults, r"crucible.toml:\d+: the objective 'enter_arena' cannot be reached"
                                 r".*'open' the door")
        replace(self.game / "levels/foundry.toml", 'on.cleared = "yard"', 'after = ["called_in"]')
        self.assertRegex(self.sortie("pack", "check", "game", exit=2).stderr,
                         r"foundry.toml:\d+: script 'called_in' can never run.*circular")

    def test_no_part_of_a_pattern_goes_unread(self) -> None:
        file = self.game / "patterns/bloom.xml"
        sound = file.read_text()
        for old, new, cause in (("<direction type", "<direction typ", "did you mean 'type'"),
                                ("<bulletml", '<bulletml type="verticl"', "mean 'vertical'"),
                                ("</changeSpeed>", "<odd/></changeSpeed>", "<odd> cannot be in"),
                                ("</term>", "</term><term>1</term>", "one <term> at most")):
            file.write_text(re.sub(r'(<bulletml[^>]*) type="\w+"', r"\1", sound))
            replace(file, old, new)
            self.assertIn(cause, self.sortie("pack", "check", "game", exit=2).stderr)

    def test_a_windows_path_in_double_quotes_is_explained(self) -> None:
        for level in ("foundry", "crucible"):
            replace(self.game / f"levels/{level}.toml", f"levels/{level}", f"levels\\{level}")
            self.assertRegex(self.sortie("pack", "check", "game", exit=2).stderr,
                             rf"{level}.toml:\d+: .*'single quotes'")

    def test_check_tells_of_a_run_with_no_end_and_of_markers_that_do_nothing(self) -> None:
        markers = self.game / "levels/crucible.markers.toml"
        replace(markers, 'kind = "player_spawn"', 'kind = "player_spawn", group = "odd"')
        replace(markers, "[-0.5, 0, 0]", "[-300, 0, 0]")
        replace(self.game / "levels/crucible.toml", "win = true", 'next_level = "foundry"')
        warnings = self.sortie("pack", "check", "game").stdout
        for cause in ("has a 'group'", "is outside the level", "the run cannot be won"):
            self.assertIn(cause, warnings)
        markers.unlink()
        self.assertIn("they go in levels/crucible.markers.toml",
                      self.sortie("pack", "check", "game", exit=2).stderr)

    def test_check_finds_an_encounter_that_must_be_cleared_and_cannot_start(self) -> None:
        (self.game / "levels/crucible.toml").write_text(
            'level.crucible.file = "levels/crucible.obj"\n'
            'script.s = { level = "crucible", actions = [{ close = "arena" }] }')
        self.assertIn("the level cannot be won: nothing can start",
                      self.sortie("pack", "check", "game", exit=2).stderr)

        (self.game / "end.lua").write_text("every(60, function() win() end)")
        replace(self.game / "pack.toml", "[match]", '[match]\nrules = ["end.lua"]')
        self.sortie("pack", "check", "game")

    def test_a_message_is_heard_during_a_level_scripts_objective(self) -> None:
        replace(self.game / "pack.toml", "[match]", '[match]\nrules = ["calls.lua"]')
        (self.game / "calls.toml").write_text("""
            message.early = { from = "client", during = "clear_yard", bots = [{}] }
            message.late = { from = "client", during = "far_off", bots = [{}] }
            objective.far_off.text = "Wait"
            """)
        (self.game / "calls.lua").write_text(
            'on("message", "early", function() print("heard early") end)\n'
            'on("message", "late", function() print("heard late") end)')
        printed = self.sortie("sim", "--pack", "game", "--ticks", 900).stderr
        self.assertIn("heard early", printed)
        self.assertNotIn("heard late", printed)

        replace(self.game / "calls.toml", 'from = "client", during = "far_off", bots = [{}]',
                'during = "far_off"')
        self.assertIn("'during' is only for", self.sortie("pack", "check", "game", exit=2).stderr)

    def test_a_server_keeps_its_pack_if_the_new_one_cannot_be_won(self) -> None:
        server = self.serve("--pack", "game").process
        replace(self.game / "levels/foundry.toml", ', { open = "gate" }', "")
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: re.search("keeping the old pack|reloaded", server.stderr))
        self.assertNotIn("reloaded", server.stderr)

    def test_sim_loses_no_save(self) -> None:
        both = ("--save", "./a.save", "--resume", "a.save")
        self.sortie("sim", "--ticks", 5, *both)
        self.assertEqual(self.sortie("sim", "--ticks", 0, "--json", *both).json()["ticks"], 5)
        self.assert_refused("would replace the saved game", "sim", "--record", "a.save", *both)
        self.assert_refused("brings its own", "sim", "--resume", "a.save", "--seed", 2)
        earlier = (self.folder / "a.save").read_bytes()
        self.sortie("sim", "--ticks", 1, "--save", "a.save")
        self.assertEqual((self.folder / "a.save.previous").read_bytes(), earlier)

    def test_a_syntax_error_hides_no_fault_in_another_file_and_invents_none(self) -> None:
        self.assert_faults(("weapons.toml", "[weapon.rifle]", "[weapon.rifle", ""),
                           ("props.toml", "mass = 40", "mas = 40", "did you mean 'mass'"))

    def test_a_file_that_is_not_read_gets_a_warning(self) -> None:
        self.assertEqual(self.sortie("pack", "check", "game", "--json").json()["warnings"], [])
        names = ["guns.toml.txt", "levels/foundery.markers.toml", "trees/spare.xml"]
        for name in names:
            (self.game / name).write_text("")
        warnings = self.sortie("pack", "check", "game", "--json").json()["warnings"]
        self.assertEqual([warning.split()[0] for warning in warnings], names)

    def test_files_as_people_save_them_give_the_same_match(self) -> None:
        def play(pack: Path) -> str:
            return self.sortie("sim", "--pack", pack, "--ticks", 600, "--json").json()["hash"]

        plain = play(self.game)
        (self.game / "levels").rename(self.game / "mes niveaux à moi")
        for level in ("foundry", "crucible"):
            replace(self.game / f"mes niveaux à moi/{level}.toml", f'"levels/{level}.obj"',
                    f"'mes niveaux à moi\\{level}.obj'")
        replace(self.game / "enemies/flyers.toml", '"trees/wasp.xml"', "'.\\trees\\wasp.xml'")
        replace(self.game / "patterns.toml", '"patterns/bloom.xml"', "'patterns\\bloom.xml'")
        replace(self.game / "pack.toml", "respawns = 4", "respawns = 4.0")
        replace(self.game / "props.toml", "mass = 40", "mass = 40.0")
        texts = {file: file.read_text() for file in self.game.rglob("*.*")}
        for encoding in ("utf-8-sig", "utf-16"):
            for file, text in texts.items():
                file.write_text(text, encoding, newline="\r\n")
            self.assertEqual(play(self.game), plain, encoding)

    def test_the_schema_takes_the_built_in_game_and_refuses_what_check_does(self) -> None:
        validator = jsonschema.Draft7Validator(
            json.loads((self.game / "pack.schema.json").read_text()))
        validator.check_schema(validator.schema)
        for file in self.game.rglob("[!.]*.toml"):
            if not file.name.endswith(".markers.toml"):
                validator.validate(tomllib.loads(file.read_text()))
        for text in ("weapon.a.intervall = 1", "match.tick_rate = 1", "prop.a.shape = 'cone'",
                     "script.a.actions = [{ open = 3 }]"):
            self.assertFalse(validator.is_valid(tomllib.loads(text)), text)

    def test_balance_figures_do_not_depend_on_the_jobs_and_names_stay_text_in_csv(self) -> None:
        for file in self.game.rglob("*.toml"):
            file.write_text(file.read_text().replace('"rifle"', '"=A1, é"')
                            .replace("weapon.rifle", 'weapon."=A1, é"'))
        tables = [self.sortie("sim", "--pack", "game", "--runs", 3, "--ticks", 900, "--jobs", jobs,
                              "--csv").stdout for jobs in (1, 3)]
        self.assertEqual(tables[0], tables[1])
        rows = [row[:2] for row in csv.reader(tables[0].splitlines())]
        self.assertIn(["damage_by_weapon", "'=A1, é"], rows)
        self.assertIn(["win_rate", ""], rows)

    def test_the_tutorial_does_what_it_says(self) -> None:
        server, printed = None, ""
        page = (ROOT / "docs/tutorial.md").read_text()
        for kind, block in re.findall(r"```(sh|toml|diff)\n(.*?)```", page, re.DOTALL):
            first, *rest = block.splitlines()
            if kind == "toml":
                (self.folder / first.removeprefix("# ")).write_text(block)
            elif kind == "diff":
                replace(self.folder / first.removeprefix("--- "), rest[0][1:], rest[1][1:])
            for line in block.splitlines() if kind == "sh" else []:
                words = shlex.split(line, comments=True)
                if words[:2] == ["sortie", "serve"]:
                    server = self.serve(*words[2:-1])
                elif words[0] == "kill":
                    reloads = server.process.stderr.count(" pack")
                    server.process.process.send_signal(signal.SIGHUP)
                    wait_until(lambda: server.process.stderr.count(" pack") > reloads)
                elif words[1] == "loadtest":
                    words[words.index("127.0.0.1:7777")] = server.address
                    self.assert_played(self.start(*words[1:], "--json"))
                    wait_until(lambda: "has its replay" in server.process.stderr)
                else:
                    words = [self.replays()[0] if "*" in word else word for word in words]
                    process = self.sortie(*words[1:], exit=2 if "# Fails" in line else 0)
                    printed += process.stdout + process.stderr
        self.assertIn("did you mean 'interval'?", printed)
        self.assertRegex(server.process.stderr, "(?s)keeping the old pack.*reloaded the pack")
        self.assertRegex(printed, r"\n  nailgun +\d")
        self.assertIn('"def":"riveter"', printed)


if __name__ == "__main__":
    unittest.main()
