"""The Agones lifecycle, against a stand-in for the sidecar's REST API."""

import json
import signal
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer

from program import ProgramTest, wait_until


class Sidecar(HTTPServer):
    """It holds its port from the start, and refuses connections until it is started."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.state = "Scheduled"
        self.posts: list[str] = []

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
                   {"status": {"state": self.server.state}})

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
        server = self.serve("--agones", "--record", "replays")
        wait_until(lambda: "trying again" in server.process.stderr)
        self.sidecar.start()
        wait_until(lambda: self.sidecar.posts.count("/health") >= 3)
        self.assertEqual(self.changes(), ["/ready"])

        self.sidecar.state = "Allocated"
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


if __name__ == "__main__":
    unittest.main()
