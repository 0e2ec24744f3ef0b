"""The Agones lifecycle, against a stand-in for the sidecar's REST API."""

import json
import signal
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer

from program import ADMIN_TOKEN, PATIENCE, ProgramTest, wait_until

AVAILABLE = "agones.dev/sdk-available"


class Sidecar(HTTPServer):
    """It holds its port from the start, and refuses connections until it is started."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.state = "Scheduled"
        self.posts: list[str] = []
        self.metadata: dict[str, dict[str, str]] = {"annotations": {}, "labels": {}}
        self.allocations = 0

    def allocate(self, match: dict | None = None) -> None:
        """As a GameServerAllocation with the metadata of agones-allocation.yaml does."""
        self.allocations += 1
        annotations = {"agones.dev/last-allocated": str(self.allocations)}
        if match is not None:
            annotations["sortie.dev/match"] = json.dumps(match)
        self.metadata["labels"][AVAILABLE] = "false"
        self.metadata["annotations"].update(annotations)
        self.state = "Allocated"

    def written(self, key: str) -> str:
        return self.metadata["annotations"].get(f"agones.dev/sdk-{key}", "")

    def is_available(self) -> bool:
        return self.metadata["labels"].get(AVAILABLE) == "true"

    def start(self) -> None:
        self.server_activate()
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}

    def reply(self, status: int, body: dict) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self) -> None:
        self.reply(200 if self.path == "/gameserver" else 404,
                   {"status": {"state": self.server.state}, "object_meta": self.server.metadata})

    def do_PUT(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        kind = self.path.removeprefix("/metadata/") + "s"
        self.server.metadata[kind][f"agones.dev/sdk-{body['key']}"] = body["value"]
        self.reply(200, {})

    def do_POST(self) -> None:
        if self.rfile.read(int(self.headers.get("Content-Length", 0))) != b"{}":
            return self.reply(400, {})
        self.server.posts.append(self.path)
        self.server.state = self.STATES.get(self.path, self.server.state)
        self.reply(200, {})

    def log_message(self, *_: object) -> None:
        pass


class AgonesTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.sidecar = Sidecar()
        self.addCleanup(self.sidecar.server_close)
        self.environment["AGONES_SDK_HTTP_PORT"] = str(self.sidecar.server_port)

    def changes(self) -> list[str]:
        return [path for path in self.sidecar.posts if path != "/health"]

    def test_it_waits_for_a_late_sidecar_and_shuts_down_after_its_session(self) -> None:
        server = self.serve("--agones", "--record", "replays", "--match-wait", 1)
        wait_until(lambda: "trying again" in server.process.stderr)
        self.sidecar.start()
        wait_until(lambda: self.sidecar.posts.count("/health") >= 3)
        self.assertEqual(self.changes(), ["/ready"])

        self.sidecar.allocate()
        self.assert_played(self.play("--connect", server.address))
        self.assertEqual(server.process.exit, 0)
        self.assertEqual(self.changes(), ["/ready", "/shutdown"])
        self.sortie("replay", "verify", "replays")

    def test_a_player_who_comes_unannounced_allocates_it(self) -> None:
        self.sidecar.start()
        server = self.serve("--agones", "--grace", 0)
        wait_until(lambda: self.sidecar.state == "Ready")
        self.start_bots(server, 1)
        wait_until(lambda: self.sidecar.state == "Allocated")
        self.assertEqual(server.process.stop(signal.SIGTERM), 0)
        self.assertEqual(self.changes(), ["/ready", "/allocate", "/shutdown"])

    def test_the_first_to_leave_does_not_end_the_allocation_and_a_finished_match_does(self) -> None:
        self.sidecar.start()
        game = self.short_game()
        (self.folder / "short/rules.lua").write_text(
            'on("tick", function() if #players() == 2 then win() end end)')
        server = self.serve("--agones", *game, "--match-wait", PATIENCE)
        wait_until(lambda: self.sidecar.state == "Ready")
        self.sidecar.allocate()
        self.assert_played(self.play("--connect", server.address))
        pings = self.sidecar.posts.count("/health")
        wait_until(lambda: self.sidecar.posts.count("/health") >= pings + 2)
        self.assertEqual(self.changes(), ["/ready"])

        figures = self.assert_played(self.start_bots(server, 2))
        self.assertEqual((figures["matches_won"], figures["bots_dropped"]), (1, 0))
        self.assertEqual(server.process.exit, 0)
        self.assertEqual(self.changes(), ["/ready", "/shutdown"])
        self.assertEqual(json.loads(self.sidecar.written("outcomes"))[0]["outcome"], "won")

    def test_each_allocation_brings_its_own_match_while_there_is_room(self) -> None:
        self.sidecar.start()
        key = self.new_key("server.key")
        server = self.serve("--agones", *self.short_game(), "--matches", 2, "--key", "server.key",
                            "--match-wait", PATIENCE, "--admin-token", ADMIN_TOKEN)
        wait_until(lambda: self.sidecar.state == "Ready")
        self.assertEqual(self.sidecar.written("key"), key)
        for match in ({"name": "a", "seed": 5}, {"name": "x", "level": "moon"}, {"name": "b"}):
            wait_until(self.sidecar.is_available)
            self.sidecar.allocate(match)
        server.wait_for("matches", 2)
        self.assertEqual(server.admin("GET", "matches/a")[1]["seed"], 5)
        self.assertFalse(self.sidecar.is_available())

        server.admin("DELETE", "matches/a")
        wait_until(self.sidecar.is_available)
        server.admin("DELETE", "matches/b")
        self.assertEqual(server.process.exit, 0)
        self.assertFalse(self.sidecar.is_available())
        self.assertEqual(self.changes(), ["/ready", "/shutdown"])
        refused, *ended = json.loads(self.sidecar.written("outcomes"))
        self.assertIn("'level'", refused["error"])
        self.assertEqual([outcome["match"] for outcome in ended], ["a", "b"])

    def test_a_failed_start_is_no_clean_end(self) -> None:
        self.sidecar.start()
        self.sortie("serve", "--port", 0, "--agones", "--pack", "absent", exit=2)
        self.assertEqual(self.changes(), [])
        self.assertIn("pack.toml", self.sidecar.written("error"))


if __name__ == "__main__":
    unittest.main()
