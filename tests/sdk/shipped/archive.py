"""Tries what is shipped, from the archive that $SORTIE_ARCHIVE names. $SORTIE is a usual build."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from program import ROOT, Process, ProgramTest, wait_until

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


class SdkTest(ArchiveTest):
    def start_player(self, *arguments: object) -> Process:
        raise NotImplementedError

    def replays(self) -> list[Path]:
        return sorted(self.folder.glob("répétitions 録画/*.replay"))

    def assert_exports_its_header(self, exports: list[str]) -> None:
        header = (self.unpacked / "include/sortie/sortie.h").read_text()
        self.assertIn("sortie_connect", exports)
        self.assertCountEqual(exports, re.findall(r"^SORTIE_API .*?(sortie_\w+)\(", header, re.M))

    def build_the_example(self, *options: str) -> None:
        output_of("cmake", "-GNinja", "-S", self.unpacked / "share/sortie/examples/c", "-B",
                  self.folder / "build", f"-DCMAKE_PREFIX_PATH={self.unpacked}", *options)
        output_of("cmake", "--build", self.folder / "build")

    def assert_scored(self, game: Process) -> None:
        self.assertEqual(game.exit, 0, game.stderr)
        self.assertRegex(game.stdout, r"^hit \d+ in the \w+ with a ")

    def check_offline_matches(self) -> None:
        for template in ("campaign", "salvage"):
            self.figures_of(self.start_player("host", template, 60), 60)
        self.assert_verified(self.replays(), 7200)

    def check_listen_server(self) -> None:
        self.sortie("pack", "new", "règles 規則", "--template", "salvage")
        player = self.start_player("listen", "127.0.0.1:0", 10)
        listening = re.compile(r"^port (\d+)\n", re.M)
        wait_until(lambda: listening.search(player.stderr) or player.process.poll() is not None)
        ports = listening.findall(player.stderr)
        self.assertTrue(ports, player.stderr)
        self.start("loadtest", "--connect", f"127.0.0.1:{ports[0]}", "--bots", 1, "--duration", 600)
        self.assertEqual(self.figures_of(player, 10)["most_players"], 2)
        self.assert_verified(self.replays(), 600)

        # It read the pack and baked the level as the usual build does.
        self.sortie("sim", "--pack", "règles 規則", "--ticks", 1, "--record", "usual.replay")
        hosted, usual = (self.sortie("replay", "verify", file, "--json").json()
                         for file in (self.replays()[0], "usual.replay"))
        for key in ("pack_hash", "level_hashes"):
            self.assertEqual(hosted[key], usual[key])
