"""Compiles every source of the client library and its C API for 64-bit Windows.

Debian has no Windows builds of the libraries that it links, so this compiles against their
headers, and neither links nor runs.
"""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SORTIE_BUILD"])
GENERATED = BUILD / "generated"
CCACHE = ["ccache"] if shutil.which("ccache") else []
FOLDERS = ["shared/core", "shared/content", "shared/level", "shared/rules", "shared/net/transport",
           "shared/net/replication", "shared/client", "sdk/c"]
# Only these are lent from the system's headers, so a POSIX one cannot be found.
LIBRARIES = ["boost", "bullet", "flatbuffers", "fmt", "nlohmann", "pugiconfig.hpp", "pugixml.hpp",
             "sodium", "sodium.h", "toml++", "xxhash.h"]


class Mingw(unittest.TestCase):
    def test_the_client_compiles_for_windows(self) -> None:
        # The folder is the same every time, so that ccache knows the sources again.
        work = BUILD / "mingw"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        for name in LIBRARIES:
            (work / name).symlink_to(Path("/usr/include") / name)
        for folder in FOLDERS:
            with self.subTest(folder):
                sources = sorted((ROOT / folder).rglob("*.cpp"))
                self.assertTrue(sources)
                (work / "all.cpp").write_text(
                    "".join(f'#include "{path.relative_to(ROOT)}"\n' for path in sources))
                compiled = subprocess.run(
                    [*CCACHE, "x86_64-w64-mingw32-g++-posix", "-std=c++20", "-ffp-contract=off",
                     "-Wall", "-Werror", "-Wno-subobject-linkage", "-D_WIN32_WINNT=0x0A00",
                     "-Wa,-mbig-obj", "-I", ROOT, "-I", ROOT / "sdk/include", "-isystem", GENERATED,
                     "-isystem", ".", "-isystem", "bullet", "-c", "all.cpp"],
                    cwd=work, capture_output=True, text=True)
                self.assertEqual(compiled.returncode, 0, compiled.stderr[:4000])


if __name__ == "__main__":
    unittest.main()
