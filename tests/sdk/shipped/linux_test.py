"""The Linux SDK, in a root that holds Debian's C library and nothing else."""

import shutil
import unittest

import determinism_test
from archive import GOLDEN, PLAYER, SdkTest, output_of
from program import Process


class Linux(SdkTest):
    def setUp(self) -> None:
        super().setUp()
        self.library = self.unpacked / "lib/libsortie.so"

    def unpack_the_c_library(self) -> None:
        output_of("apt-get", "-qq", "-oAPT::Sandbox::User=root", "download", "libc6",
                  cwd=self.folder)
        output_of("dpkg-deb", "-x", next(self.folder.glob("libc6_*.deb")), self.folder)
        for name in ("lib", "lib64"):
            if not (self.folder / name).exists():
                (self.folder / name).symlink_to(f"usr/{name}")

    def start_in_bare_root(self, *arguments: object) -> Process:
        if not (self.folder / "lib").exists():
            self.unpack_the_c_library()
        return self.start("-i", shutil.which("unshare"), "--map-root-user", "--root", self.folder,
                          *arguments, program="env")

    def start_player(self, *arguments: object) -> Process:
        self.compile(PLAYER, self.unpacked / "include")
        return self.start_in_bare_root("/game", *arguments)

    def compile(self, source: object, headers: object) -> None:
        output_of("cc", source, "-I", headers, self.library, "-lm", "-o", self.folder / "game",
                  f"-Wl,-rpath,/{self.unpacked.name}/lib")

    def test_it_needs_only_the_c_library_and_exports_only_its_header(self) -> None:
        self.assert_needs_only_the_c_library(self.library)
        self.assert_exports_its_header(
            output_of("nm", "-Dj", "--defined-only", self.library).split())

    def test_it_imports_no_inexact_function_of_libm(self) -> None:
        symbols = output_of("nm", "-Du", "--without-symbol-versions", self.library)
        self.assertIn(" U malloc", symbols)
        self.assertEqual(determinism_test.INEXACT.findall(symbols), [])

    def test_cmake_finds_it_and_the_example_scores_a_hit(self) -> None:
        self.build_the_example()
        server = self.serve("--difficulty", "easy")
        self.assert_scored(self.start(server.address, program=self.folder / "build/first_hit"))

    def test_a_program_built_with_the_first_release_scores_a_hit(self) -> None:
        self.compile(GOLDEN / "programs-1/c/first_hit.c", GOLDEN / "header-1")
        server = self.serve("--difficulty", "easy")
        self.assert_scored(self.start_in_bare_root("/game", server.address))

    def test_offline_matches_verify_with_the_usual_build(self) -> None:
        self.check_offline_matches()

    def test_a_guest_joins_a_match_that_it_hosts(self) -> None:
        self.check_listen_server()


if __name__ == "__main__":
    unittest.main()
