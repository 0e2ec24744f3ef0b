"""What every command does with help, mistakes and packs."""

import re
import unittest

from program import ProgramTest


class UsageTest(ProgramTest):
    def test_every_command_has_help_with_an_example(self) -> None:
        commands: list[list[str]] = [[]]
        for command in commands:
            text = self.sortie(*command, "--help").stdout
            self.assertRegex(text, r"Example:\s+sortie ", command)
            listed = re.split("(?i)subcommands:", text)[1:]
            for name in re.findall(r"(?m)^  ([a-z-]+)  ", "".join(listed).split("Example:")[0]):
                commands.append([*command, name])
        self.assertIn(["replay", "verify"], commands)

    def test_a_mistake_gets_one_line_and_exit_two(self) -> None:
        for cause, arguments in [
            ("'serv'", ["serv"]),
            ("'--tick'", ["sim", "--tick", 5]),
            ("--ticks must be a whole number", ["sim", "--ticks", "1.5"]),
            ("--loss must be a number from 0 to 100", ["loadtest", "--loss", "nan"]),
            ("absent.obj", ["sim", "--level", "absent.obj"]),
            ("absent.replay", ["replay", "verify", "absent.replay"]),
            ("pack.toml", ["sim", "--pack", "absent"]),
            ("absent/match.replay", ["sim", "--record", "absent/match.replay"]),
            ("HOST:PORT", ["loadtest", "--connect", "127.0.0.1"]),
            ("--players", ["serve", "--port", 0, "--bots", 5]),
            ("--password: it is empty", ["serve", "--port", 0, "--password", ""]),
            ("--token-key: it is empty", ["serve", "--port", 0, "--token-key", ""]),
        ]:
            with self.subTest(arguments):
                self.assert_refused(cause, *arguments)

    def test_a_json_file_of_great_depth_is_refused(self) -> None:
        lists = "[" * 1_000_000 + "]" * 1_000_000
        (self.folder / "deep.json").write_text(f'{{"a": {lists}, "b": 1}}')
        self.assert_refused("64 deep", "loadtest", "--merge", "deep.json")
        self.assert_refused("64 deep", "serve", "--port", 0, "--bans", "deep.json")
        self.assert_refused("neither a replay", "replay", "diff", "deep.json", "deep.json")

    def test_json_is_one_object_even_for_a_mistake(self) -> None:
        for mistake in (["--tick", 5], ["--level", "absent.obj"]):
            process = self.sortie("sim", *mistake, "--json", exit=2)
            self.assertEqual(process.stderr, f"sortie: {process.json()['error']}\n")

    def test_a_result_that_cannot_be_written_is_a_failure(self) -> None:
        with open("/dev/full", "w") as full:
            self.assert_refused("cannot write the result", "sim", "--ticks", 1, stdout=full)
            self.assert_refused("cannot write the result", "pack", "keys", stdout=full)
            self.new_key("backend.key")
            self.assert_refused("cannot write the result", "token", "issue", "--key", "backend.key",
                                "--player", "ada", stdout=full)

    def test_a_new_pack_plays_as_the_built_in_game_and_its_faults_are_listed(self) -> None:
        self.sortie("pack", "new", "game")
        self.sortie("pack", "check", "game")
        sim = ("sim", "--ticks", 120, "--json")
        self.assertEqual(self.sortie(*sim, "--pack", "game").json(), self.sortie(*sim).json())

        (self.folder / "game/more.toml").write_text("[match]\ntick_rate = 1\ngravty = 9\n")
        faults = self.sortie("pack", "check", "game", exit=2).stderr.splitlines()
        self.assertEqual(sorted(line[:20] for line in faults),
                         ["sortie: more.toml:2:", "sortie: more.toml:3:"])


if __name__ == "__main__":
    unittest.main()
