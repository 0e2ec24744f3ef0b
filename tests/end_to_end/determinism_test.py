"""One match has one hash: in any build, on any x86-64 CPU, and across a save at any tick.

$SORTIE_BUILDS names other builds of the program to hold this one against.
"""

import itertools
import os
import re
import subprocess
import unittest
from pathlib import Path

from program import SORTIE, ProgramTest

BUILDS = [SORTIE, *os.environ.get("SORTIE_BUILDS", "").split()]
TICKS = 9000 if len(BUILDS) > 1 else 2400
WITHOUT_FMA = "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX512F,-AVX2_Usable,-FMA_Usable"
INEXACT = re.compile(r"^ +U _*(a?(?:sin|cos|tan)h?|sincos|atan2|exp(?:2|10|m1)?|log(?:2|10|1p)?|pow"
                     r"|cbrt|hypot|erfc?|[lt]gamma|[jy][01n])[fl]?(?:_finite)?$", re.MULTILINE)


def inexact_imports(library: str) -> list[str]:
    symbols = subprocess.run(["nm", "--undefined-only", Path(SORTIE).parent / library],
                             capture_output=True, check=True, text=True).stdout
    return INEXACT.findall(symbols)


class DeterminismTest(ProgramTest):
    def hash_of(self, build: str, *arguments: object) -> str:
        process = self.start("sim", "--json", *arguments, program=build)
        self.assertEqual(process.process.wait(), 0, process.stderr)
        return process.json()["hash"]

    def test_every_build_gives_one_hash_with_and_without_fused_multiply_add(self) -> None:
        hashes = {}
        for build, tunables in itertools.product(BUILDS, ("", WITHOUT_FMA)):
            self.environment["GLIBC_TUNABLES"] = tunables
            hashes[build, tunables] = self.hash_of(build, "--ticks", TICKS, "--no-cache")
        print(*(f"{value} {' '.join(key)}" for key, value in hashes.items()), sep="\n")
        self.assertEqual(len(set(hashes.values())), 1)
        self.assertNotIn(self.hash_of(SORTIE, "--ticks", TICKS, "--seed", 2), hashes.values())

    def test_a_match_that_is_handed_from_process_to_process_ends_the_same(self) -> None:
        self.hash_of(SORTIE, "--ticks", 1, "--save", "game.save")
        for tick, build in zip([*range(2, TICKS, 239), TICKS], itertools.cycle(BUILDS)):
            last = self.hash_of(build, "--ticks", tick, "--resume", "game.save",
                                "--save", "game.save")
        self.assertEqual(last, self.hash_of(SORTIE, "--ticks", TICKS))

    def test_the_simulation_imports_no_inexact_function_of_libm(self) -> None:
        for library in ("sim/libsortie_sim.a", *(f"shared/{part}/libsortie_{part}.a"
                                                 for part in ("rules", "core", "level", "nav"))):
            self.assertEqual(inexact_imports(library), [], library)
        # The load test's charts may, which shows that the check can fail.
        self.assertIn("log10", inexact_imports("tools/loadtest/libsortie_loadtest.a"))


if __name__ == "__main__":
    unittest.main()
