"""A server as a studio's backend meets it: making matches, and being sent their results."""

import json
import re
import signal
import socket
import sys
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import quote

import jsonschema
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from flat_tables import encode_union
from player import READY, Closed, Player, Session
from program import ADMIN_TOKEN, PATIENCE, ROOT, SORTIE, ProgramTest, Server, wait_until

AWKWARD_NAME = '../Zoë "<b>"?{}%s#'
MOST_WAITING_RESULTS = 4096


def closed_to_other_keys(schema: Any) -> Any:
    """The file allows keys that later releases add, and this release must have none."""
    if isinstance(schema, list):
        return [closed_to_other_keys(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if "properties" in schema else {}
    return {**closing, **{key: closed_to_other_keys(value) for key, value in schema.items()}}


API = closed_to_other_keys(json.loads((ROOT / "docs/admin-api.json").read_text()))
OPERATIONS = {f"{verb.upper()} {path}": operation for path, verbs in API["paths"].items()
              for verb, operation in verbs.items() if verb != "parameters"}


def schema_of(part: dict) -> dict:
    return {**part["content"]["application/json"]["schema"], "components": API["components"]}


class Backend(ThreadingHTTPServer):
    """It holds its port from the start, and refuses connections until it is started."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.url = f"http://127.0.0.1:{self.server_port}/results?from=test"
        self.answers = threading.Event()
        self.answers.set()
        self.asked = 0
        self.refused: set[str] = set()
        self.accepted: list[tuple[Any, bytes]] = []

    def start(self) -> None:
        self.server_activate()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def matches(self) -> set[str]:
        return {json.loads(body)["match"] for _, body in self.accepted}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.asked += 1
        self.server.answers.wait(PATIENCE)
        good = (self.path == "/results?from=test"
                and json.loads(body)["match"] not in self.server.refused)
        if good:
            self.server.accepted.append((self.headers, body))
        self.send_response(200 if good else 500)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


class BackendTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["SORTIE_ADMIN_TOKEN"] = ADMIN_TOKEN
        self.game = self.short_game()
        self.backend = Backend()
        self.addCleanup(self.backend.server_close)
        self.called: set[str] = set()

    def call(self, server: Server, route: str, status: int, body: Any = None,
             name: str = "") -> Any:
        """Holds the request and the answer against the OpenAPI file."""
        method, path = route.split()
        given, answer = server.admin(
            method, path.removeprefix("/admin/").format(name=quote(name, safe="")), body)
        self.assertEqual(given, status, answer)
        operation = OPERATIONS[route]
        if status < 300:
            self.called.add(route)
            if body:
                jsonschema.validate(body, schema_of(operation["requestBody"]))
        described = operation["responses"].get(str(status))
        jsonschema.validate(answer, schema_of(
            described if status != 400 else API["components"]["responses"]["Error"]))
        return answer

    def make_and_end(self, server: Server, name: str) -> Any:
        self.call(server, "POST /admin/matches", 201, {"name": name})
        return self.call(server, "DELETE /admin/matches/{name}", 200, name=name)

    def test_the_openapi_file_describes_every_route_and_its_answers(self) -> None:
        server = self.serve("--record", "replays", "--match-wait", PATIENCE)
        listed = re.findall(r"[A-Z]+ /[^,]+", server.admin("GET", "nothing")[1]["error"])
        self.assertEqual(sorted(listed), sorted(OPERATIONS))
        make, read, end = ("POST /admin/matches", "GET /admin/matches/{name}",
                           "DELETE /admin/matches/{name}")
        wanted = {"name": AWKWARD_NAME, "level": "crucible", "difficulty": "easy", "seed": 7,
                  "seats": 2, "params": {}, "on_end": "close"}
        made = self.call(server, make, 201, wanted)
        self.assertEqual({key: made[key] for key in wanted.keys() - {"params"}},
                         {key: wanted[key] for key in wanted.keys() - {"params"}})
        self.assertEqual(made["state"], "waiting")
        self.assertEqual(self.call(server, make, 200, wanted)["match"], made["match"])
        self.call(server, make, 409, {**wanted, "seed": 8})
        self.assertIn("--matches", self.call(server, make, 503, {"name": "more"})["error"])
        for route in (read, end):
            self.call(server, route, 404, name="more")

        self.start_bots(server, 1, "--match", AWKWARD_NAME)
        wait_until(lambda: self.call(server, read, 200, name=AWKWARD_NAME)["state"] == "running")
        self.call(server, "GET /admin/matches", 200)
        self.call(server, "POST /admin/announce", 200, {"text": "Hello", "match": AWKWARD_NAME})
        self.call(server, "POST /admin/difficulty", 200, {"difficulty": "easy"})
        self.call(server, "POST /admin/kick", 200, {"player": "bot 1"})
        self.call(server, "POST /admin/ban", 200, {"player_id": "cy", "reason": "Rude"})
        self.call(server, "GET /admin/bans", 200)
        self.call(server, "POST /admin/unban", 200, {"player": "cy"})

        ended = self.call(server, end, 200, name=AWKWARD_NAME)
        self.assertEqual((ended["state"], ended["ended_by"]), ("ended", "request"))
        self.assertEqual(self.call(server, read, 200, name=AWKWARD_NAME)["result"], ended["result"])
        status, reload = server.admin("POST", "reload")
        reloading = OPERATIONS["POST /admin/reload"]["responses"]
        jsonschema.validate(reload, schema_of(reloading[str(status)]))
        self.call(server, "POST /admin/drain", 200, {"grace": 0, "hand_over": False})
        self.assertEqual(OPERATIONS.keys() - self.called, {"POST /admin/reload"})

        self.assertEqual(server.process.exit, 0)
        verdict = self.sortie("replay", "verify", "replays", "--json").json()
        self.assertEqual(verdict["result"], ended["result"])
        self.assertEqual(verdict["result"]["match"], AWKWARD_NAME)

    def test_a_bad_request_gets_a_400_that_names_the_key(self) -> None:
        server = self.serve(*self.game, "--bots", 1, "--matches", 2)
        needed = {"name": "m", "player": "x", "text": "x", "difficulty": "x"}
        for route, operation in OPERATIONS.items():
            if "requestBody" not in operation:
                continue
            schema = schema_of(operation["requestBody"])
            rest = {key: needed[key] for key in schema.get("required", [])}
            for key in [*schema["properties"], "unheard_of"]:
                answer = self.call(server, route, 400, {**rest, key: [[]]})
                self.assertIn(f"'{key}'", answer["error"])
        for key, value in (("name", ""), ("name", "x" * 65), ("name", "a\nb"), ("level", "moon"),
                           ("difficulty", "nice"), ("seed", -1), ("seed", 1.5), ("seed", 2 ** 64),
                           ("seats", 0), ("seats", 65), ("params", {"kils": 1}),
                           ("params", {"kills": "many"}), ("params", {"kills": [1]}),
                           ("players", []), ("players", ["ada"]), ("on_end", "stop")):
            answer = self.call(server, "POST /admin/matches", 400, {"name": "m", key: value})
            self.assertIn(f"'{key}'", answer["error"])
        answer = self.call(server, "POST /admin/drain", 400, {"hand_over": True})
        self.assertIn("--record", answer["error"])
        self.assertEqual(server.admin("GET", "matches/%zz")[0], 400)
        self.assertEqual(server.admin("GET", "matches/m")[0], 404)

    def test_sortie_admin_makes_shows_ends_and_reloads(self) -> None:
        server = self.serve(*self.game)

        def admin(*arguments: Any, exit: int = 0) -> dict:
            return self.sortie("admin", *arguments, "--connect", server.http_address, "--json",
                               exit=exit).json()

        admin("create", AWKWARD_NAME, "--seed", 3, "--seats", 1, "--param", "kills=4")
        admin("create", AWKWARD_NAME, exit=2)
        self.assertEqual(admin("show", AWKWARD_NAME)["seed"], 3)
        self.assertEqual(admin("end", AWKWARD_NAME)["result"]["params"], {"kills": 4})
        admin("show", "absent", exit=2)

        first = admin("list")["pack_hash"]
        (self.folder / "short/rules.lua").write_text("")
        admin("reload")
        wait_until(lambda: admin("list")["pack_hash"] != first)
        (self.folder / "short/rules.lua").write_text("if")
        wait_until(lambda: "rules.lua" in server.admin("POST", "reload")[1].get("error", ""))

    def test_no_result_is_lost_while_the_backend_is_down_slow_or_failing(self) -> None:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(self.new_key("server.key")))
        flags = (*self.game, "--record", "replays", "--key", "server.key", "--matches", 2,
                 "--result-url", self.backend.url)
        server = self.serve(*flags)
        ended = {name: self.make_and_end(server, name) for name in ("refused", "a", "b")}
        server.wait_for("result_post_failures_total", 1)
        server.wait_for("results_waiting", 3)
        server.process.kill()

        self.backend.answers.clear()
        self.backend.refused.add("refused")
        self.backend.start()
        server = self.serve(*flags, "--bots", 1)
        wait_until(lambda: self.backend.asked > 0)
        server.wait_for("ticks_total", server.metric("ticks_total") + 30)
        self.assertEqual(self.backend.accepted, [])
        self.backend.answers.set()
        wait_until(lambda: self.backend.matches() >= {"a", "b"})
        self.backend.refused.clear()
        wait_until(lambda: "refused" in self.backend.matches())
        wait_until(lambda: not any((self.folder / "replays/outbox").iterdir()))

        for headers, body in self.backend.accepted:
            key.verify(bytes.fromhex(headers["Sortie-Signature"]), b"sortie result" + body)
            replay = self.folder / "replays" / headers["Sortie-Replay"]
            self.assertEqual(replay.with_suffix(".result.json").read_bytes(), body)
            if name := json.loads(body)["match"]:
                self.assertEqual(json.loads(body), ended[name]["result"])

    def test_no_match_starts_while_too_many_results_wait(self) -> None:
        outbox = self.folder / "replays/outbox"
        outbox.mkdir(parents=True)
        for number in range(MOST_WAITING_RESULTS - 1):
            (outbox / f"{number}.json").write_text('{"match": null}')
        server = self.serve(*self.game, "--record", "replays", "--result-url", self.backend.url)
        server.wait_for("results_waiting", MOST_WAITING_RESULTS - 1)
        self.make_and_end(server, "last")
        server.wait_for("results_waiting", MOST_WAITING_RESULTS)
        answer = self.call(server, "POST /admin/matches", 503, {"name": "more"})
        self.assertIn("--result-url", answer["error"])
        self.assertIn("full", self.play("--connect", server.address).json()["failures"][0])

        self.backend.start()
        wait_until(lambda: server.admin("POST", "matches", {"name": "more"})[0] == 201)

    def test_with_no_folder_a_result_that_was_never_accepted_is_logged(self) -> None:
        server = self.serve(*self.game, "--result-url", self.backend.url)
        self.make_and_end(server, "precious")
        self.assertEqual(server.process.stop(signal.SIGINT), 0)
        self.assertRegex(server.process.stderr, 'not accepted this result: .*"match":"precious"')
        self.assert_refused("proxy", "serve", "--port", 0, "--result-url", "https://127.0.0.1/")

    def test_the_example_backend_takes_a_match_from_its_making_to_its_proof(self) -> None:
        example = ROOT / "tools/deploy/example_backend.py"
        self.assertLess(len(example.read_text().splitlines()), 150)
        key = bytes.fromhex(self.new_key("server.key"))
        self.new_key("backend.key")
        with socket.socket() as reserved:
            # While this holds the port without listening, only a socket that shares it can have it.
            reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            reserved.bind(("127.0.0.1", 0))
            port = reserved.getsockname()[1]
            server = self.serve(*self.game, "--key", "server.key", "--token-key", "backend.key",
                                "--record", "replays", "--result-url", f"http://127.0.0.1:{port}")
            backend = self.start(example, "m1", "ada", "--admin", server.http_address,
                                 "--port", port, "--sortie", SORTIE, program=sys.executable)
            wait_until(lambda: "\n" in backend.stdout or backend.process.poll() is not None)
        self.assertIn("tokens", backend.stdout, backend.stderr)

        session = Session(server.port, key, token=json.loads(backend.stdout)["tokens"]["ada"])
        self.addCleanup(session.socket.close)
        session.send_reliable(encode_union(READY, [Player(session).round]))
        with self.assertRaises(Closed):
            while True:
                session.messages()
        self.assertEqual(backend.exit, 0, backend.stderr)
        result = json.loads(backend.stdout.splitlines()[1])["result"]
        self.assertEqual((result["match"], result["outcome"], result["players"][0]["id"]),
                         ("m1", "won", "ada"))


if __name__ == "__main__":
    unittest.main()
