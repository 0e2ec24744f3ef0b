"""The Linux SDK, in a root that holds Debian's C library and nothing else."""

import re
import subprocess
import unittest

import determinism_test
from archive import GOLDEN, PLAYER, ArchiveTest, output_of
from program import Process


class Linux(ArchiveTest):
    def setUp(self) -> None:
        super().setUp()
        self.library = self.unpacked / "lib/libsortie.so"

    def start_in_bare_root(self, *arguments: object) -> Process:
        output_of("apt-get", "-qq", "download", "libc6", cwd=self.folder, stderr=subprocess.STDOUT)
        output_of("dpkg-deb", "-x", next(self.folder.glob("libc6_*.deb")), self.folder)
        for name in ("lib", "lib64"):
            if not (self.folder / name).exists():
                (self.folder / name).symlink_to(f"usr/{name}")
        self.environment = {"PATH": self.environment["PATH"]}
        return self.start("--map-root-user", "--root", self.folder, *arguments, program="unshare")

    def compile(self, source: object, headers: object) -> None:
        output_of("cc", source, "-I", headers, self.library, "-lm", "-o", self.folder / "game",
                  f"-Wl,-rpath,/{self.unpacked.name}/lib")

    def test_it_needs_only_the_c_library_and_exports_only_its_header(self) -> None:
        self.assert_needs_only_the_c_library(self.library)
        header = (self.unpacked / "include/sortie/sortie.h").read_text()
        self.assertCountEqual(output_of("nm", "-Dj", "--defined-only", self.library).split(),
                              re.findall(r"^SORTIE_API .*?(sortie_\w+)\(", header, re.MULTILINE))

    def test_it_imports_no_inexact_function_of_libm(self) -> None:
        symbols = output_of("nm", "-Du", "--without-symbol-versions", self.library)
        self.assertIn(" U malloc", symbols)
        self.assertEqual(determinism_test.INEXACT.findall(symbols), [])

    def test_cmake_finds_it(self) -> None:
        output_of("cmake", "-GNinja", "-S", self.unpacked / "share/sortie/examples/c", "-B",
                  self.folder / "build", f"-DCMAKE_PREFIX_PATH={self.unpacked}")
        output_of("cmake", "--build", self.folder / "build")
        self.assertEqual(self.start("nowhere", program=self.folder / "build/first_hit").exit, 1)

    def test_a_program_built_with_the_first_release_scores_a_hit(self) -> None:
        self.compile(GOLDEN / "programs-1/c/first_hit.c", GOLDEN / "header-1")
        server = self.serve("--difficulty", "easy")
        game = self.start_in_bare_root("/game", server.address)
        self.assertEqual(game.exit, 0, game.stderr)
        self.assertRegex(game.stdout, r"^hit \d+ in the \w+ with a ")

    def test_a_match_that_it_hosts_verifies_with_the_usual_build(self) -> None:
        self.compile(PLAYER, self.unpacked / "include")
        self.figures_of(self.start_in_bare_root("/game", "host", "salvage", 60, "/replays"), 60)
        self.assert_verified(self.replays(), 3600)


if __name__ == "__main__":
    unittest.main()
