"""Tries what is shipped, from the archive that $SORTIE_ARCHIVE names. $SORTIE is a usual build."""

import os
import shutil
import subprocess
from pathlib import Path

from program import ROOT, Process, ProgramTest

PLAYER = Path(__file__).with_name("player.c")
GOLDEN = ROOT / "tests/golden"


def output_of(*command: object, **options: object) -> str:
    return subprocess.check_output([*map(str, command)], text=True, **options)


class ArchiveTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.unpack_archive(os.environ["SORTIE_ARCHIVE"], self.folder)
        self.unpacked = next(self.folder.glob("sortie-*"))

    def assert_needs_only_the_c_library(self, file: Path) -> None:
        lines = output_of("readelf", "--dynamic", file).splitlines()
        needed = [line.split("[")[1] for line in lines if "(NEEDED)" in line]
        self.assertTrue(needed)
        for library in needed:
            self.assertRegex(library, r"^(libc\.so|libm\.so|ld-linux)")

    def figures_of(self, player: Process, seconds: int) -> dict:
        self.assertEqual(player.process.wait(600), 0, player.stderr)
        figures = player.json()
        print(figures, flush=True)
        self.assertGreaterEqual(figures["seconds"], seconds, player.stderr)
        self.assertGreater(figures["metres"], seconds)
        return figures

    def assert_verified(self, replays: list[Path], least_ticks: int) -> None:
        verdicts = [self.sortie("replay", "verify", file, "--json").json() for file in replays]
        self.assertEqual({verdict["status"] for verdict in verdicts}, {"ok"})
        self.assertGreaterEqual(sum(verdict["ticks"] for verdict in verdicts), least_ticks)
