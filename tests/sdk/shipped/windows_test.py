"""The Windows SDK under Wine, against a Linux server. $WINEPREFIX is made if need be."""

import re
import shutil
import subprocess
import unittest

from archive import PLAYER, SdkTest, output_of
from program import Process

COMPILER = "x86_64-w64-mingw32-gcc-posix"
SYSTEM_LIBRARIES = {"advapi32", "kernel32", "msvcrt", "mswsock", "ws2_32"}


class Windows(SdkTest):
    @classmethod
    def tearDownClass(cls) -> None:
        subprocess.run(["wineserver", "--wait"], check=True)

    def start_under_wine(self, *arguments: object) -> Process:
        shutil.copy(self.unpacked / "bin/sortie.dll", self.folder)
        # Wine then overwrites freed memory, and warns of a misuse of the heap.
        self.environment.update(WINEDLLOVERRIDES="mscoree,mshtml=", WINEDEBUG="-all,warn+heap",
                                LC_ALL="C.UTF-8")
        return self.start(*arguments, program="wine")

    def start_player(self, *arguments: object) -> Process:
        output_of(COMPILER, PLAYER, "-I", self.unpacked / "include",
                  self.unpacked / "lib/sortie.lib", "-static", "-o", self.folder / "player.exe")
        return self.start_under_wine("player.exe", *arguments)

    def figures_of(self, player: Process, seconds: int) -> dict:
        figures = super().figures_of(player, seconds)
        self.assertNotIn(":heap:", player.stderr)
        return figures

    def test_it_needs_only_the_system_and_exports_only_its_header(self) -> None:
        tables = output_of("x86_64-w64-mingw32-objdump", "-p", self.unpacked / "bin/sortie.dll")
        needed = set(re.findall(r"dll name: (\w+)", tables.lower()))
        self.assertIn("kernel32", needed)
        self.assertLessEqual(needed, SYSTEM_LIBRARIES)
        names = tables.split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
        self.assert_exports_its_header(re.findall(r"^\t\[.* (\w+)$", names, re.M))

    def test_cmake_finds_it_and_the_example_scores_a_hit(self) -> None:
        self.build_the_example("-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={COMPILER}")
        server = self.serve("--difficulty", "easy")
        self.assert_scored(self.start_under_wine("build/first_hit.exe", server.address))

    def test_it_plays_a_minute_on_a_linux_server_with_no_correction(self) -> None:
        # A bump into a moving enemy, or a stall beyond the server's patience, is corrected on any
        # system. With neither, a correction can only mean that the arithmetic differs.
        self.sortie("pack", "new", "range", "--template", "minimal")
        pack = self.folder / "range/pack.toml"
        pack.write_text(pack.read_text().replace("[match]", "[match]\ninput_patience = 5")
                        .replace("health.points = 30", "health.points = 300\nbody.speed = 0")
                        .replace('weapons = ["pistol"]', ""))
        server = self.serve("--pack", "range", "--seed", 1)
        figures = self.figures_of(self.start_player("join", server.address, 60), 60)
        self.assertGreater(figures["hits"], 0)
        self.assertEqual(figures["corrections"], 0)

    def test_offline_matches_verify_on_linux(self) -> None:
        self.check_offline_matches()

    def test_a_guest_on_linux_joins_a_match_that_it_hosts(self) -> None:
        self.check_listen_server()


if __name__ == "__main__":
    unittest.main()
