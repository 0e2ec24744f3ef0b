"""Real servers that are killed or hand over, and real bots that find their matches again."""

import json
import re
import signal
import unittest

from program import ADMIN_TOKEN, PATIENCE, ProgramTest, Server, wait_until

BOTS = 4
MATCHES = 2


def playing(server: Server) -> int:
    matches = server.admin("GET", "matches")[1].get("matches", [])
    return sum(player["playing"] for match in matches for player in match["players"])


def logged_ticks(server: Server, event: str) -> dict[str, int]:
    def found() -> list[tuple[str, str]]:
        return re.findall(rf"with seed (\d+) {event} tick (\d+)", server.process.stderr)

    wait_until(lambda: len(found()) == MATCHES)
    return {seed: int(tick) for seed, tick in found()}


class RecoveryTest(ProgramTest):
    def open_server(self, port: int = 0) -> Server:
        return Server(self.start(
            "serve", "--port", port, "--http-port", 0, "--record", "replays", "--recover",
            "--hand-over", "--key", "server.key", "--matches", MATCHES, "--players", 2,
            "--match-wait", PATIENCE, "--admin-token", ADMIN_TOKEN))

    def test_matches_outlive_a_kill_and_then_a_handover_to_another_address(self) -> None:
        key = self.new_key("server.key")
        first = self.open_server()
        bots = self.start_bots(first, BOTS)
        wait_until(lambda: playing(first) == BOTS)

        def seats_on_disk() -> int:
            return sum(file.read_text().count('"connected":true')
                       for file in self.folder.glob("replays/running/*.room"))

        wait_until(lambda: seats_on_disk() == BOTS)
        wait_until(lambda: all(self.start("replay", "info", replay, "--json").json().get("ticks")
                               for replay in self.replays()))
        first.process.kill()

        second = self.open_server(first.port)
        wait_until(lambda: playing(second) == BOTS)
        third = self.open_server()
        self.assertEqual(third.admin("GET", "matches")[1]["matches"], [])

        self.assertEqual(second.process.stop(signal.SIGTERM), 0)
        self.assertEqual(logged_ticks(third, "at"), logged_ticks(second, "is handed over at"))
        # On a busy machine, this one sends on any client that the second had no time to.
        self.open_server(first.port)
        wait_until(lambda: playing(third) == BOTS)

        bots.stop(signal.SIGINT)
        figures = self.assert_played(bots)
        self.assertEqual((figures["bots_dropped"], figures["reconnects"]), (0, 2 * BOTS))
        self.assertEqual(third.process.stop(signal.SIGINT), 0)
        self.assertEqual(len(self.replays()), MATCHES)
        for replay in self.replays():
            result = self.sortie("replay", "verify", replay, "--server-key", key,
                                 "--json").json()["result"]
            self.assertEqual(json.loads(replay.with_suffix(".result.json").read_text()), result)
            self.assertEqual((result["recovered"], len(result["players"])), (True, 2))

    def test_flags_that_cannot_work_are_refused(self) -> None:
        for cause, flags in (("--recover needs --record", ["--recover"]),
                             ("--hand-over needs --record", ["--hand-over"]),
                             ("--save", ["--recover", "--record", "r", "--save", "s"]),
                             ("--public-address", ["--public-address", "127.0.0.1"])):
            self.assert_refused(cause, "serve", "--port", 0, *flags)


if __name__ == "__main__":
    unittest.main()
