"""What a full server's matches lose when it is killed, and when it hands them over.

usage: recovery.py SORTIE [BOTS [SECONDS]]

The server is killed after SECONDS of play, and started again at once. Later it hands over.
"""

import http.client
import json
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

SEATS = 4
TICK_RATE = 60
PATIENCE_SECONDS = 120
TOKEN = "bench"


class Server:
    def __init__(self, sortie: str, folder: Path, matches: int, port: int) -> None:
        self.started = time.monotonic()
        self.log = Path(tempfile.mkstemp(dir=folder)[1])
        with open(self.log, "w") as log:
            self.process = subprocess.Popen(
                [sortie, "serve", "--port", str(port), "--http-port", "0", "--matches",
                 str(matches), "--record", str(folder / "replays"), "--recover", "--hand-over",
                 "--admin-token", TOKEN], stdout=subprocess.PIPE, stderr=log, text=True)
        ready = re.match(r"listening udp=\S+:(\d+) http=(\S+)",
                         self.process.stdout.readline() if self.process.stdout else "")
        if not ready:
            sys.exit(f"the server did not start: {self.log.read_text()}")
        self.port, self.http = int(ready[1]), ready[2]

    def matches(self) -> Any:
        connection = http.client.HTTPConnection(self.http, timeout=PATIENCE_SECONDS)
        connection.request("GET", "/admin/matches", headers={"Authorization": f"Bearer {TOKEN}"})
        return json.load(connection.getresponse()).get("matches", [])

    def playing(self) -> int:
        return sum(player["playing"] for match in self.matches() for player in match["players"])

    def logged_ticks(self, event: str) -> dict[int, int]:
        """By each match's seed."""
        found = re.findall(rf"with seed (\d+) {event} tick (\d+)", self.log.read_text())
        return {int(seed): int(tick) for seed, tick in found}


def wait_until(condition: Callable[[], bool]) -> float:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("gave up waiting")
        time.sleep(0.1)
    return time.monotonic()


def measure(sortie: str, folder: Path, bots: int, seconds: float,
            processes: list[subprocess.Popen[str]]) -> dict[str, float]:
    def start(port: int) -> Server:
        server = Server(sortie, folder, -(-bots // SEATS), port)
        processes.append(server.process)
        return server

    first = start(0)
    load = subprocess.Popen([sortie, "loadtest", "--connect", f"127.0.0.1:{first.port}", "--bots",
                             str(bots), "--duration", str(seconds + 30), "--json"],
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    processes.append(load)
    wait_until(lambda: first.playing() == bots)
    time.sleep(seconds)
    before = {match["seed"]: match["tick"] for match in first.matches()}
    first.process.kill()
    first.process.wait()

    second = start(first.port)
    back_after_kill = wait_until(lambda: second.playing() == bots) - second.started
    taken = second.logged_ticks("at")
    time.sleep(5)
    asked = time.monotonic()
    second.process.send_signal(signal.SIGTERM)
    second.process.wait()

    third = start(first.port)
    back_after_handover = wait_until(lambda: third.playing() == bots) - asked
    handed, received = second.logged_ticks("is handed over at"), third.logged_ticks("at")
    figures = json.loads(load.communicate()[0])
    third.process.send_signal(signal.SIGINT)
    third.process.wait()

    verified = subprocess.run([sortie, "replay", "verify", folder / "replays", "--jobs", "2",
                               "--json"], capture_output=True, text=True)
    verdicts = [json.loads(line) for line in verified.stdout.splitlines()]
    return {
        "matches": len(before),
        "kill_matches_lost": len(before.keys() - taken.keys()),
        "kill_most_seconds_lost": max(before[seed] - taken.get(seed, 0)
                                      for seed in before) / TICK_RATE,
        "kill_all_playing_s": back_after_kill,
        "handover_ticks_lost": sum(handed[seed] - received.get(seed, 0) for seed in handed),
        "handover_matches": len(received),
        "handover_all_playing_s": back_after_handover,
        **{key: figures[key] for key in ("bots_connected", "bots_dropped", "reconnects")},
        "replays": len(verdicts),
        "replays_ok_and_recovered": sum(verdict["status"] == "ok" and verdict["result"]["recovered"]
                                        for verdict in verdicts),
    }


def main(sortie: str, bots: str = "200", seconds: str = "29") -> None:
    processes: list[subprocess.Popen[str]] = []
    with tempfile.TemporaryDirectory() as folder:
        try:
            figures = measure(sortie, Path(folder), int(bots), float(seconds), processes)
        finally:
            for process in processes:
                process.kill()
                process.wait()
    for name, value in figures.items():
        print(f"{name:26} {value:.4g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
