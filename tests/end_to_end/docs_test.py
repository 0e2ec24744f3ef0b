"""Follows every link in the manual to its file and its heading."""

import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from program import ROOT

PAGES = sorted((ROOT / "docs").glob("*.md"))


def prose_of(page: Path) -> str:
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text())


def anchors_of(page: Path) -> set[str]:
    """Names each heading as GitHub does, which numbers those that repeat."""
    headings = Counter(re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
                       for heading in re.findall(r"(?m)^#+ (.+)", prose_of(page)))
    return {f"{name}-{repeat}" if repeat else name
            for name, count in headings.items() for repeat in range(count)}


def links_of(page: Path) -> list[str]:
    """Leaves out those to other sites, which a test cannot rely on."""
    links = re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [link for link in links if "://" not in link]


def broken_links(page: Path) -> list[str]:
    def works(link: str) -> bool:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors_of(target))

    return [link for link in links_of(page) if not works(link)]


class DocsTest(unittest.TestCase):
    def test_every_link_leads_somewhere(self) -> None:
        broken = [f"{page.relative_to(ROOT)}: {link}"
                  for page in (ROOT / "README.md", *PAGES) for link in broken_links(page)]
        self.assertEqual(broken, [])

    def test_the_index_leads_to_every_page(self) -> None:
        linked = {link.partition("#")[0] for link in links_of(ROOT / "docs/README.md")}
        self.assertEqual({page.name for page in PAGES} - linked, {"README.md"})

    def test_a_missing_file_or_heading_is_found(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder) / "page.md"
            page.write_text("# A `[key]`, twice\n## A key, twice\n```sh\n# Comment\n```\n"
                            "[a](#a-key-twice) [b](page.md#a-key-twice-1) `[c](code)`\n"
                            "[d](#comment) [`e`](gone.md)\n")
            self.assertEqual(broken_links(page), ["#comment", "gone.md"])


if __name__ == "__main__":
    unittest.main()
