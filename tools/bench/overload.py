"""What light matches suffer beside three of 10,000 enemies, against what they have alone.

usage: overload.py SORTIE [BOTS [SECONDS]]
"""

import sys
import time
from pathlib import Path

from served import SEATS, Bench, Server, figures_of, print_table, wait_until

HEAVY_MATCHES = 3
ENEMIES = 10_000

# They are unarmed, so that the one player in each match lives to the end.
HORDE = f"""
level.horde.file = "horde.obj"
agent.walker = {{}}

[encounter.horde]
tickets = [{{ agent = "walker", count = {2 * ENEMIES}, scales = false }}]
least_alive = {ENEMIES}
most_alive = {ENEMIES}
"""


def add_horde(pack: Path) -> None:
    rules = pack / "pack.toml"
    rules.write_text(rules.read_text().replace("[match]", f"[match]\nmax_agents = {2 * ENEMIES}"))
    (pack / "horde.toml").write_text(HORDE)
    (pack / "horde.obj").write_text("v -99 0 -99\nv -99 0 99\nv 99 0 99\nv 99 0 -99\nf 1 2 3 4\n")
    places = range(-90, 91, 12)
    markers = ['kind = "player_spawn", position = [0, 0, 0]',
               'kind = "encounter", name = "horde", definition = "horde", position = [0, 0, 0]',
               *(f'kind = "enemy_spawn", position = [{x}, 0, {z}]' for x in places for z in places)]
    (pack / "horde.markers.toml").write_text(
        "marker = [\n" + "".join(f"{{ {marker} }},\n" for marker in markers) + "]\n")


def measure(sortie: str, pack: Path, bots: int, seconds: float, heavy: int) -> dict[str, float]:
    with Bench() as bench:
        server = Server(bench, sortie, "--pack", pack, "--seed", 1, "--matches", bots + heavy)
        light = server.start_bots(bots, seconds)
        wait_until(lambda: server.metrics()["sortie_players"] == bots)
        # An overloaded server would make no more, so all are made before any begins.
        for number in range(heavy):
            status, answer = server.request("/admin/matches",
                                            {"name": f"heavy{number}", "level": "horde"})
            if status != 201:
                sys.exit(f"a heavy match was refused: {answer}")
        for number in range(heavy):
            server.start_bots(1, 2 * seconds, "--match", f"heavy{number}")
        time.sleep(seconds * 0.8)
        metrics = server.metrics()
        ready = server.request("/readyz")[0]
        figures = figures_of(light)
    slowest = max(value for name, value in metrics.items()
                  if name.startswith("sortie_match_tick_seconds"))
    return {
        **{key: figures[key] for key in ("rtt_ms_p99", "projectiles_predicted", "projectile_ghosts",
                                         "bots_dropped", "server_overrun_ratio")},
        **{key: metrics["sortie_" + key] for key in ("heavy_matches", "load_ratio")},
        "slowest_match_tick_ms": 1000 * slowest,
        "readyz": ready,
    }


def main(sortie: str, bots: str = str(20 * SEATS), seconds: str = "40") -> None:
    with Bench() as bench:
        pack = bench.folder / "pack"
        bench.run(sortie, "pack", "new", pack)
        add_horde(pack)
        print_table({title: measure(sortie, pack, int(bots), float(seconds), heavy)
                     for title, heavy in (("overloaded", HEAVY_MATCHES), ("alone", 0))})


if __name__ == "__main__":
    main(*sys.argv[1:])
