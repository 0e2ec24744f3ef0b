"""Each schema can still read what its last release wrote. tests/golden/schemas holds those."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from program import ROOT

RELEASED = ROOT / "tests/golden/schemas"


def complaint(released: Path, schema: Path) -> str:
    done = subprocess.run(["flatc", "--conform", released, schema], capture_output=True, text=True)
    return (done.stdout + done.stderr).strip() if done.returncode else ""


class SchemasTest(unittest.TestCase):
    def test_each_conforms_to_its_released_form(self) -> None:
        self.assertEqual(sorted(file.name for file in RELEASED.iterdir()),
                         sorted(file.name for file in ROOT.glob("schemas/*.fbs")))
        for released in RELEASED.iterdir():
            self.assertEqual(complaint(released, ROOT / "schemas" / released.name), "")

    def test_a_field_that_is_moved_or_retyped_would_not(self) -> None:
        text = (ROOT / "schemas/replay.fbs").read_text()
        for old, new in (("seed: ulong;", "seed: uint;"),
                         ("seats: uint;", "a: uint; seats: uint;")):
            with tempfile.NamedTemporaryFile("w", suffix=".fbs") as changed:
                changed.write(text.replace(old, new))
                changed.flush()
                self.assertIn("conform", complaint(RELEASED / "replay.fbs", Path(changed.name)))


if __name__ == "__main__":
    unittest.main()
