import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[3] / "tools/lint/include_cycles.py"


class IncludeCycles(unittest.TestCase):
    def check(self, includes):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for source, header in includes.items():
            (root / source).parent.mkdir(parents=True, exist_ok=True)
            (root / source).write_text(f'#include "{header}"\n')
        return subprocess.run([sys.executable, SCRIPT, "sim"], cwd=root, capture_output=True,
                              text=True)

    def test_a_circle_of_three_is_named_line_by_line_even_through_a_subfolder(self):
        includes = {"sim/a/x.cpp": "sim/b/y.hpp", "sim/b/deep/y.cpp": "sim/c/z.hpp",
                    "sim/c/z.cpp": "sim/a/x.hpp"}
        done = self.check(includes)
        self.assertEqual(done.returncode, 1)
        for source, header in includes.items():
            self.assertIn(f"{source} includes {header}", done.stderr)

    def test_subfolders_are_held_to_it_too(self):
        done = self.check({"sim/a/p/x.cpp": "sim/a/q/y.hpp", "sim/a/q/y.cpp": "sim/a/p/x.hpp"})
        self.assertEqual(done.returncode, 1)

    def test_a_folder_and_its_own_files_may_include_each_other(self):
        done = self.check({"sim/world.hpp": "sim/a/x.hpp", "sim/a/x.cpp": "sim/world.hpp",
                           "sim/b/y.cpp": "sim/a/x.hpp"})
        self.assertEqual((done.returncode, done.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()
