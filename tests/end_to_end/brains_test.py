"""Making an enemy, asking why it did something, and tracing a pattern, as a designer would."""

import re
import unittest
from xml.etree import ElementTree

from program import ROOT, ProgramTest


def example(language: str) -> str:
    page = (ROOT / "docs/behaviour-trees.md").read_text()
    return re.findall(rf"(?s)```{language}\n(.*?)```", page)[0]


class BrainsTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.sortie("pack", "new", "game")
        self.game = self.folder / "game"

    def test_the_documented_enemy_plays_and_can_be_explained(self) -> None:
        (self.game / "coward.toml").write_text(example("toml"))
        (self.game / "trees/coward.xml").write_text(example("xml"))
        encounters = self.game / "encounters.toml"
        encounters.write_text(encounters.read_text().replace('"rifleman"', '"coward"'))
        self.sortie("sim", "--pack", "game", "--ticks", 120, "--record", "match.replay")

        explain = ["replay", "explain", "match.replay", "--tick", 60]
        brains = self.sortie(*explain, "--json").json()["brains"]
        cowards = [self.sortie(*explain, "--entity", brain["entity"], "--json").json()
                   for brain in brains if brain["agent"] == "coward"]
        why = next(coward for coward in cowards if coward["branch"])
        self.assertEqual(why["branch"][0]["at"], "trees/coward.xml:3")
        self.assertEqual(why["tickets"]["engaged"], why["senses"]["target"])
        self.assertIn("Fallback  (trees/coward.xml:3)",
                      self.sortie(*explain, "--entity", why["entity"]).stdout)
        self.assertIn("has no brain", self.sortie(*explain, "--entity", 7, exit=2).stderr)
        self.assertIn("no tick 500", self.sortie(*explain[:-1], 500, exit=2).stderr)

    def test_a_new_pack_has_the_node_model_and_a_faulty_tree_is_named(self) -> None:
        model = ElementTree.parse(self.game / "trees/nodes.model.xml").find("TreeNodesModel")
        self.assertGreaterEqual(len(model), 20)
        tree = self.game / "trees/wasp.xml"
        tree.write_text(tree.read_text().replace("<FindAir", "<FindAer"))
        self.assertRegex(self.sortie("pack", "check", "game", exit=2).stderr,
                         r"trees/wasp.xml:\d+: .*did you mean 'FindAir'")

    def test_an_audit_passes_the_built_in_game(self) -> None:
        result = self.sortie("audit", "--runs", 2, "--ticks", 600, "--json").json()
        self.assertEqual((result["status"], result["ticks"]), ("ok", 1200))
        self.assertGreater(result["agents_with_goal"], 0)

    def test_a_pattern_is_traced(self) -> None:
        result = self.sortie("pattern", "trace", "game/patterns/bloom.xml", "--frames", 120,
                             "--json").json()
        self.assertEqual((result["fired"], result["alive"], len(result["bullets"])), (22, 20, 20))


if __name__ == "__main__":
    unittest.main()
