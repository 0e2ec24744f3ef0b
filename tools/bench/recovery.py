"""What a full server's matches lose when it is killed, and when it hands them over.

usage: recovery.py SORTIE [BOTS [SECONDS]]

The server is killed after SECONDS of play, and started again at once. Later it hands over.
"""

import json
import re
import signal
import subprocess
import sys
import time

from served import SEATS, TICK_RATE, Bench, Server, figures_of, print_table, wait_until


class RecordingServer(Server):
    def playing(self) -> int:
        return sum(player["playing"] for match in self.matches() for player in match["players"])

    def logged_ticks(self, event: str) -> dict[int, int]:
        """By each match's seed."""
        found = re.findall(rf"with seed (\d+) {event} tick (\d+)", self.log.read_text())
        return {int(seed): int(tick) for seed, tick in found}


def measure(bench: Bench, sortie: str, bots: int, seconds: float) -> dict[str, float]:
    replays = bench.folder / "replays"

    def start(port: int) -> RecordingServer:
        return RecordingServer(bench, sortie, "--matches", -(-bots // SEATS), "--record", replays,
                               "--recover", "--hand-over", port=port)

    first = start(0)
    load = first.start_bots(bots, seconds + 30)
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
    figures = figures_of(load)
    third.process.send_signal(signal.SIGINT)
    third.process.wait()

    verified = subprocess.run([sortie, "replay", "verify", replays, "--jobs", "2", "--json"],
                              capture_output=True, text=True)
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
    with Bench() as bench:
        print_table({"": measure(bench, sortie, int(bots), float(seconds))})


if __name__ == "__main__":
    main(*sys.argv[1:])
