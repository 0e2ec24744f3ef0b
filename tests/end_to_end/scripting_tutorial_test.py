"""Follows docs/scripting-tutorial.md, by reading the page's own code blocks."""

import re
import shlex
import unittest

from program import ROOT, ProgramTest


class ScriptingTutorialTest(ProgramTest):
    def apply_diff(self, block: str) -> None:
        header, *lines = block.splitlines(keepends=True)
        file = self.folder / header.removeprefix("--- ").strip()
        old, new = ("".join(line[1:] for line in lines if line[0] != left_out) for left_out in "+-")
        self.assertEqual(file.read_text().count(old), 1, block)
        file.write_text(file.read_text().replace(old, new))

    def run_command(self, line: str) -> dict | str:
        """Gives its JSON, or its error if the page says that it fails."""
        program, *arguments = shlex.split(line, comments=True)
        self.assertEqual(program, "sortie")
        if "# Fails" in line:
            return self.sortie(*arguments, exit=2).stderr
        return self.sortie(*arguments, "--json").json()

    def test_the_tutorial_does_what_it_says(self) -> None:
        results = []
        page = (ROOT / "docs/scripting-tutorial.md").read_text()
        for kind, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
            if kind == "sh":
                results += map(self.run_command, block.splitlines())
            elif kind == "diff":
                self.apply_diff(block)
            else:
                (self.folder / block.split()[1]).write_text(block)

        _, minimal, slip, check, hill, verified, tests, fair, unfair = results
        self.assertEqual(minimal["outcome"], "won")
        self.assertEqual(minimal["variables"], {"kills": minimal["kills"]})
        self.assertRegex(slip, r"hill\.lua:6: .*did you mean 'score'\?")
        self.assertEqual(check["warnings"], [])
        self.assertEqual((hill["outcome"], hill["variables"]["score"]), ("won", 30))
        self.assertGreater(hill["variables"]["kills"], minimal["kills"])
        self.assertEqual(verified["result"]["variables"], hill["variables"])
        self.assertEqual((tests["passed"], tests["failed"]), (3, 0))
        self.assertGreater(fair["win_rate"], unfair["win_rate"])


if __name__ == "__main__":
    unittest.main()
