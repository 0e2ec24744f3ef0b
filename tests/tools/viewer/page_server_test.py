"""The page's server, as other sites and broken pages would meet it, and the commands' errors."""

import http.client
import json
import re
import signal
import socket
import struct
import unittest

from program import PATIENCE, ProgramTest, wait_until

UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
           "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg=="}


class PageServer(ProgramTest):
    def open(self, *arguments: object) -> None:
        self.process = self.start(*arguments, "--http-port", 0)
        wait_until(lambda: self.process.stdout or self.process.process.poll() is not None)
        self.port = int(re.fullmatch(r"open http://127.0.0.1:(\d+)/\n", self.process.stdout)[1])
        self.host = f"127.0.0.1:{self.port}"

    def get(self, path: str, **headers: str) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection(self.host, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    def join(self) -> None:
        link = self.enterContext(socket.create_connection(("127.0.0.1", self.port), PATIENCE))
        self.link = self.enterContext(link.makefile("rwb"))
        headers = {**UPGRADE, "Host": self.host, "Origin": f"http://{self.host}"}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.link.write(f"GET /socket HTTP/1.1\r\n{lines}\r\n".encode())
        self.link.flush()
        self.assertIn(b" 101 ", self.link.readline())
        while self.link.readline().strip():
            pass

    def ask(self, request: object) -> dict | None:
        """The JSON of the reply, or nothing if the server hangs up."""
        text = request if isinstance(request, bytes) else json.dumps(request).encode()
        size = struct.pack(">BH", 0xFE, len(text)) if len(text) > 125 else bytes([0x80 | len(text)])
        self.link.write(b"\x81" + size + bytes(4) + text)
        self.link.flush()
        kind, length = self.link.read(2)
        if kind == 0x88:
            return None
        if length > 125:
            length = int.from_bytes(self.link.read(2 if length == 126 else 8), "big")
        message = self.link.read(length)
        return json.loads(message[4:4 + struct.unpack_from("<I", message)[0]])

    def test_other_hosts_and_origins_are_refused(self) -> None:
        self.open("preview", "fans")
        own = f"http://{self.host}"
        page = self.get("/")
        self.assertEqual(page.status, 200)
        self.assertIn("default-src 'self'", page.headers["Content-Security-Policy"])
        self.assertEqual(self.get("/", Host=f"localhost:{self.port}").status, 200)
        self.assertEqual(self.get("/../etc/passwd").status, 404)
        self.assertEqual(self.get("/socket", Origin=own, **UPGRADE).status, 101)
        self.assertEqual(self.get("/socket", **UPGRADE).status, 403)
        for host in [f"other.example:{self.port}", f"localhost.example:{self.port}", "127.0.0.1"]:
            self.assertEqual(self.get("/", Host=host).status, 403)
            self.assertEqual(
                self.get("/socket", Host=host, Origin=f"http://{host}", **UPGRADE).status, 403)
        for origin in ["http://other.example", "null", f"{own}0", "http://127.0.0.1"]:
            self.assertEqual(self.get("/", Origin=origin).status, 403)
            self.assertEqual(self.get("/socket", Origin=origin, **UPGRADE).status, 403)

    def test_a_bad_request_is_named_and_the_next_is_answered(self) -> None:
        self.open("preview", "fans")
        self.join()
        for request in [b"{", b"[]", b"[" * 5000, {"ticks": "many"}, {"target": 3},
                        {"options": 3}]:
            self.assertRegex(self.ask(request)["error"], "request|wrong kind")
        before = self.ask({})["view"]["frames"][0]["tick"]
        self.assertEqual(self.ask({"ticks": 1e18})["view"]["frames"][0]["tick"], before + 30)
        self.assertIsNone(self.ask(b" " * 20_000))
        self.assertEqual(self.process.stop(signal.SIGINT), 0)

    def test_a_replay_answers_for_any_tick_and_entity(self) -> None:
        self.assertEqual(self.start("sim", "--ticks", 200, "--record", "m.replay").exit, 0)
        self.open("replay", "view", "m.replay")
        self.join()
        for asked, shown in [(150, 150), (-5, 0), (1e30, 200), (149, 149)]:
            reply = self.ask({"tick": asked, "minds": True, "paths": True, "inspect": 2**32 - 1})
            self.assertEqual(reply["view"]["frames"][0]["tick"], shown)
        self.assertTrue(any(len(mind.get("path", [])) > 1 for mind in reply["minds"]))
        self.assertEqual(self.process.stop(signal.SIGINT), 0)

    def test_play_joins_its_own_server_with_teammates(self) -> None:
        self.open("play", "--teammates", 2)
        self.join()

        def players() -> int:
            reply = self.ask({"server_shots": True, "scene": 1, "controls": {"held": ["fire"]}})
            agents = reply["view"]["agents"] if reply["play"].get("self") else []
            return sum(agent["status"]["team"] == "players" for agent in agents)

        wait_until(lambda: players() == 3)
        self.assertEqual(self.process.stop(signal.SIGINT), 0)

    def test_bad_usage_names_the_cause(self) -> None:
        self.open("preview", "fans")
        (self.folder / "junk.replay").write_text("not a replay at all")
        for arguments, cause in [
                (["preview", "fanz"], "did you mean 'fan"),
                (["preview", "fans", "--pack", "absent"], "absent"),
                (["preview", "fans", "--http-port", self.port], "choose another --http-port"),
                (["replay", "view", "junk.replay"], "junk.replay: "),
                (["play", "--connect", "nowhere"], "is not HOST:PORT"),
                (["play", "--connect", "127.0.0.1:1", "--seed", 2], "the server chooses"),
                (["play", "--name", "x" * 65], "name")]:
            with self.subTest(arguments):
                process = self.start(*arguments)
                self.assertEqual(process.exit, 2)
                self.assertIn(cause, process.stderr)


if __name__ == "__main__":
    unittest.main()
