"""Tries the TOML examples of the designer's pages, in the way that docs/packs.md says to."""

import json
import re
import tomllib
import unittest

import jsonschema

from program import ROOT, ProgramTest

PAGES = ("abilities agents behaviour-trees climbing damage encounters factions fire level-scripts "
         "levels packs navigation patterns projectiles props runs senses statuses tactics weapons "
         "world").split()


def examples(first_line: str, language: str = "toml") -> list[str]:
    pages = "".join((ROOT / f"docs/{page}.md").read_text() for page in PAGES)
    blocks = re.findall(rf"(?s)```{language}\n(.*?)```", pages)
    found = [block for block in blocks if re.match(first_line, block)]
    assert found, f"no example begins with {first_line}"
    return found


class ManualExamplesTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.sortie("pack", "new", "game")
        self.game = self.folder / "game"
        ground = "v -30 0 -30\nv -30 0 30\nv 30 0 30\nv 30 0 -30\nf 1 2 3 4\n"
        balcony = "v 4 6 -2\nv 4 6 8\nv 18 6 8\nv 18 6 -2\nf 5 6 7 8\n"
        (self.folder / "map.obj").write_text(ground + balcony)

    def test_those_that_name_no_file_can_all_join_the_built_in_game(self) -> None:
        for number, example in enumerate(examples("[^#]")):
            (self.game / f"example{number}.toml").write_text(example)
        (self.game / "trees/coward.xml").write_text(examples("<root", "xml")[0])
        self.sortie("pack", "check", "game")

    def test_those_for_other_files_of_a_pack_meet_the_schema(self) -> None:
        schema = json.loads((self.game / "pack.schema.json").read_text())
        for example in examples(r"# (?!map\.markers)"):
            jsonschema.Draft7Validator(schema).validate(tomllib.loads(example))

    def test_the_markers_bake(self) -> None:
        for example in examples(r"# map\.markers"):
            (self.folder / "map.markers.toml").write_text(example)
            self.assertTrue(self.sortie("level", "info", "map.obj", "--json").json()["markers"])

    def test_the_smallest_pack_plays(self) -> None:
        (self.folder / "duel").mkdir()
        (self.folder / "duel/pack.toml").write_text(examples("# duel/")[0])
        result = self.sortie("sim", "--pack", "duel", "--level", "map.obj", "--ticks", 600,
                             "--json").json()
        self.assertGreater(result["kills"], 0)


if __name__ == "__main__":
    unittest.main()
