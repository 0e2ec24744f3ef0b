"""What a server costs when idle and when full, from a real server and a real load test.

usage: capacity.py SORTIE [BOTS [SECONDS]]
"""

import http.client
import json
import re
import subprocess
import sys
import time

SEATS = 4
IDLE_SECONDS = 10


def read_metrics(address: str) -> dict[str, float]:
    connection = http.client.HTTPConnection(address, timeout=10)
    connection.request("GET", "/metrics")
    lines = connection.getresponse().read().decode().splitlines()
    samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {"clock": time.monotonic(), **{name: float(value) for name, value in samples}}


def cpu_percent(before: dict[str, float], after: dict[str, float]) -> float:
    used = after["process_cpu_seconds_total"] - before["process_cpu_seconds_total"]
    return 100 * used / (after["clock"] - before["clock"])


def measure(sortie: str, udp: str, metrics: str, bots: int, seconds: float) -> dict[str, float]:
    started = read_metrics(metrics)
    time.sleep(IDLE_SECONDS)
    idle = read_metrics(metrics)
    load = subprocess.Popen([sortie, "loadtest", "--connect", udp, "--bots", str(bots),
                             "--duration", str(seconds), "--json"], stdout=subprocess.PIPE)
    time.sleep(seconds)
    full = read_metrics(metrics)
    figures = json.loads(load.communicate()[0])
    memory = "process_resident_memory_bytes"
    return {
        "idle_cpu_percent": cpu_percent(started, idle),
        "idle_mb": idle[memory] / 1e6,
        "matches": full["sortie_matches"],
        "mb_per_match": (full[memory] - idle[memory]) / 1e6 / max(full["sortie_matches"], 1),
        "server_cpu_percent": cpu_percent(idle, full),
        **{key: figures[key] for key in (
            "bots_connected", "bots_dropped", "kills", "server_overrun_ratio", "server_tick_ms_p99",
            "generator_late_ratio", "generator_cpu_ratio")},
    }


def main(sortie: str, bots: str = "200", seconds: str = "60") -> None:
    matches = -(-int(bots) // SEATS)
    serve = [sortie, "serve", "--port", "0", "--seed", "1", "--matches", str(matches)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        try:
            ready = re.match(r"listening udp=(\S+) http=(\S+)",
                             server.stdout.readline() if server.stdout else "")
            if not ready:
                sys.exit("the server did not start; run 'sortie serve' to see why")
            figures = measure(sortie, ready[1], ready[2], int(bots), float(seconds))
            for name, value in figures.items():
                print(f"{name:24}", "-" if value is None else f"{value:.4g}")
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
