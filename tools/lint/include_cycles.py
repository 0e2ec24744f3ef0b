"""Fails if folders that lie side by side include each other in a circle, at any depth.

A folder's own files belong to none of its subfolders. That lets sim/world.hpp list the state of
every folder under sim, and lets each of those include it.

usage: include_cycles.py FOLDER...
"""

import graphlib
import itertools
import os
import re
import sys
from pathlib import Path

# For each folder, the folders beside it that it includes, each with one line that does so.
Graph = dict[Path, dict[Path, str]]


def read_graph(roots: list[str]) -> Graph:
    graph: Graph = {}
    for source in sorted(path for root in roots for path in Path(root).rglob("*.[ch]pp")):
        for header in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
            ours, theirs = source.parent.parts, Path(header).parent.parts
            shared = len(os.path.commonprefix([ours, theirs]))
            if shared < min(len(ours), len(theirs)):
                edges = graph.setdefault(Path(*ours[:shared + 1]), {})
                edges.setdefault(Path(*theirs[:shared + 1]), f"{source} includes {header}")
    return graph


def main() -> None:
    graph = read_graph(sys.argv[1:])
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        steps = itertools.pairwise(reversed(error.args[1]))
        sys.exit("\n  ".join(["these folders include each other in a circle:",
                              *(graph[ours][theirs] for ours, theirs in steps)]))


if __name__ == "__main__":
    main()
