"""The program for aarch64, under qemu."""

import signal
import unittest

from archive import GOLDEN, ArchiveTest
from program import ROOT, Process, Server


class Arm(ArchiveTest):
    def start_on_arm(self, *arguments: object) -> Process:
        return self.start("-L", "/usr/aarch64-linux-gnu", self.unpacked / "bin/sortie", *arguments,
                          program="qemu-aarch64")

    def test_it_needs_only_the_c_library(self) -> None:
        self.assert_needs_only_the_c_library(self.unpacked / "bin/sortie")

    def test_the_golden_replays_verify(self) -> None:
        rules = self.sortie("version", "--json").json()["rules_version"]
        replays = sorted(GOLDEN.glob(f"rules-{rules}-*.replay"))
        self.assertIn(GOLDEN / f"rules-{rules}-salvage.replay", replays)
        for replay in replays:
            with self.subTest(replay.name):
                verdict = self.start_on_arm("replay", "verify", replay, "--json").json()
                self.assertEqual(verdict["status"], "ok", verdict)
                print(f"{replay.name}: {verdict['ticks']} ticks", flush=True)

    def test_it_bakes_the_same_level(self) -> None:
        mesh = ROOT / "content/levels/foundry.obj"
        self.sortie("level", "bake", mesh, "-o", "here")
        bake = self.start_on_arm("level", "bake", mesh, "-o", "there")
        self.assertEqual(bake.exit, 0, bake.stderr)
        self.assertEqual((self.folder / "there").read_bytes(), (self.folder / "here").read_bytes())

    def test_a_scripted_match_that_it_records_verifies_here(self) -> None:
        self.sortie("pack", "new", "salvage", "--template", "salvage")
        match = self.start_on_arm("sim", "--pack", "salvage", "--ticks", 3600,
                                  "--record", "a.replay")
        self.assertEqual(match.exit, 0, match.stderr)
        self.assert_verified([self.folder / "a.replay"], 3600)

    def test_a_match_that_it_serves_verifies_here(self) -> None:
        server = Server(self.start_on_arm("serve", "--port", 0, "--record", "replays"))
        self.start_bots(server, 2)
        server.wait_for("ticks_total", 600)
        self.assertEqual(server.process.stop(signal.SIGINT), 0)
        self.assert_verified(self.replays(), 600)


if __name__ == "__main__":
    unittest.main()
