"""What serving, load testing and verifying cost, beside another build if one is given.

The server has one core and the generator another. The builds take turns, on the same pack, and
each figure is the median of its rounds.
"""

import argparse
import json
import os
import resource
import statistics
import sys
import time
from pathlib import Path

from served import SEATS, TICK_RATE, Bench, Server, figures_of, print_table, wait_until

MOST_LATE = 0.01
SEARCH_STEP = 100
SERVER_CORE, *OTHER_CORES = sorted(os.sched_getaffinity(0))


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def serve(sortie: str, pack: Path, bots: int, seconds: float) -> dict[str, float]:
    memory = "process_resident_memory_bytes"
    with Bench() as bench:
        server = Server(bench, sortie, "--pack", pack, "--seed", 1, "--matches", -(-bots // SEATS),
                        core=SERVER_CORE)
        idle = server.metrics()
        load = server.start_bots(bots, seconds, core=OTHER_CORES[0])
        wait_until(lambda: load.poll() is not None or server.metrics()["sortie_players"] == bots)

        # Joining and leaving are left out.
        time.sleep(seconds * 0.1)
        began = time.monotonic()
        server_cpu, load_cpu = cpu_seconds(server.process.pid), cpu_seconds(load.pid)
        time.sleep(seconds * 0.8)
        elapsed = time.monotonic() - began
        server_cpu = cpu_seconds(server.process.pid) - server_cpu
        load_cpu = cpu_seconds(load.pid) - load_cpu
        full = server.metrics()
        figures = figures_of(load)
    return {
        "server_cpu_percent": 100 * server_cpu / elapsed,
        "generator_us_per_bot_second": 1e6 * load_cpu / elapsed / bots,
        "idle_mb": idle[memory] / 1e6,
        "mb_per_match": (full[memory] - idle[memory]) / 1e6 / max(full["sortie_matches"], 1),
        **{key: figures[key] or 0 for key in (
            "bots_connected", "bots_dropped", "kills", "snapshots", "server_overrun_ratio",
            "generator_late_ratio")},
    }


def verify(sortie: str, pack: Path) -> dict[str, float]:
    with Bench() as bench:
        replay = bench.folder / "run.replay"
        run = json.loads(bench.run(sortie, "sim", "--pack", pack, "--bots", SEATS, "--seed", 1,
                                   "--ticks", 36_000, "--record", replay, "--json"))
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        bench.run(sortie, "replay", "verify", replay, core=SERVER_CORE)
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return {"verify_times_real_time": run["ticks"] / TICK_RATE / used}


def tick(sortie: str, pack: Path) -> dict[str, float]:
    with Bench() as bench:
        figures = json.loads(bench.run(sortie, "bench", "--pack", pack, "--json", core=SERVER_CORE))
    return {"horde_tick_ms": figures["cpu_ms_per_tick"]}


def most_players(sortie: str, pack: Path, bots: int, seconds: float) -> int:
    """Adds bots until a run fails, and gives the last count that held, or 0."""
    held = 0
    while True:
        figures = serve(sortie, pack, bots, seconds)
        print(f"{sortie}, {bots} bots: {json.dumps(figures)}", file=sys.stderr)
        if (figures["server_overrun_ratio"] >= MOST_LATE or figures["generator_late_ratio"] > 0.05
                or figures["bots_connected"] - figures["bots_dropped"] < bots):
            return held
        held, bots = bots, bots + SEARCH_STEP


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev capacity", description=__doc__)
    parser.add_argument("sortie", help=argparse.SUPPRESS)
    parser.add_argument("bots", type=int, nargs="?", default=400)
    parser.add_argument("seconds", type=float, nargs="?", default=30)
    parser.add_argument("--against", metavar="SORTIE", help="its built-in game is the pack")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--search", action="store_true", help="also find the most players")
    options = parser.parse_args()
    if not OTHER_CORES:
        sys.exit("this needs two cores")

    builds = {"this": options.sortie, **({"other": options.against} if options.against else {})}
    with Bench() as bench:
        pack = bench.folder / "pack"
        bench.run(options.against or options.sortie, "pack", "new", pack)
        rounds = [{name: {**serve(sortie, pack, options.bots, options.seconds),
                          **verify(sortie, pack), **tick(sortie, pack)}
                   for name, sortie in builds.items()} for _ in range(options.rounds)]
        table = {name: {key: statistics.median(each[name][key] for each in rounds)
                        for key in rounds[0][name]} for name in builds}
        if options.search:
            for name, sortie in builds.items():
                table[name]["most_players"] = most_players(sortie, pack, options.bots,
                                                           options.seconds)
    print_table(table)


if __name__ == "__main__":
    main()
