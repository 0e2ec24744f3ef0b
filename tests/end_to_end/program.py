"""Runs the program named by $SORTIE, each test in a folder of its own.

Tests wait for conditions and never for a length of time, so a slow machine only slows them.
"""

import http.client
import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parents[2]
SORTIE = os.path.abspath(os.environ["SORTIE"])
PATIENCE = 120
INCONCLUSIVE = 5
ADMIN_TOKEN = "correct horse"


def wait_until(condition: Callable[[], Any], interval: float = 0.05) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still not so after {PATIENCE} s")
        time.sleep(interval)


def can_unshare() -> bool:
    return subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode == 0


class Process:
    """Its output goes to files, so that it never blocks on a pipe."""

    def __init__(self, folder: Path, arguments: tuple, environment: dict,
                 program: str = SORTIE, **options: Any) -> None:
        self.output = Path(tempfile.mkdtemp(prefix=".output-", dir=folder))
        with open(self.output / "out", "w") as out, open(self.output / "err", "w") as err:
            self.process = subprocess.Popen(
                [program, *map(str, arguments)], cwd=folder, env=environment,
                **{"stdout": out, "stderr": err, **options})

    @property
    def stdout(self) -> str:
        return (self.output / "out").read_text()

    @property
    def stderr(self) -> str:
        return (self.output / "err").read_text()

    @property
    def exit(self) -> int:
        return self.process.wait(PATIENCE)

    def json(self) -> dict:
        self.process.wait(PATIENCE)
        return json.loads(self.stdout)

    def stop(self, signal: int) -> int:
        self.process.send_signal(signal)
        return self.exit

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Server:
    def __init__(self, process: Process) -> None:
        self.process = process
        wait_until(lambda: process.stdout.endswith("\n") or process.process.poll() is not None)
        ready = re.fullmatch(r"listening udp=(\S+:(\d+)) http=(\S+:(\d+))\n", process.stdout)
        if not ready:
            raise AssertionError(f"it did not start: {process.stdout}{process.stderr}")
        self.address, self.port = ready[1], int(ready[2])
        self.http_address, self.http_port = ready[3], int(ready[4])

    def request(self, method: str, path: str, body: Any = None, **headers: str) -> tuple[int, str]:
        connection = http.client.HTTPConnection(self.http_address, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def admin(self, method: str, path: str, body: Any = None) -> tuple[int, Any]:
        """For a server that has ADMIN_TOKEN."""
        status, text = self.request(method, f"/admin/{path}", json.dumps(body) if body else None,
                                    Authorization=f"Bearer {ADMIN_TOKEN}")
        return status, json.loads(text)

    def metric(self, name: str) -> float:
        page = self.request("GET", "/metrics")[1]
        samples = dict(line.split() for line in page.splitlines() if not line.startswith("#"))
        return float(samples["sortie_" + name])

    def wait_for(self, name: str, least: float) -> None:
        wait_until(lambda: self.metric(name) >= least)


class ProgramTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith("SORTIE_")}
        self.environment["SORTIE_CACHE_DIR"] = str(self.folder / ".cache")

    def start(self, *arguments: Any, **options: Any) -> Process:
        process = Process(self.folder, arguments, self.environment, **options)
        self.addCleanup(process.kill)
        return process

    def start_with_mount(self, file: str, target: str, *arguments: Any) -> Process:
        """Only this process sees `file` mounted on `target`."""
        return self.start("-rm", "sh", "-c", 'mount --bind "$1" "$2" && shift 2 && exec "$@"', "sh",
                          file, target, SORTIE, *arguments, program="unshare")

    def sortie(self, *arguments: Any, exit: int = 0, **options: Any) -> Process:
        process = self.start(*arguments, **options)
        self.assertEqual(process.exit, exit, process.stderr)
        return process

    def new_key(self, file: str) -> str:
        return self.sortie("token", "key", file, "--json").json()["public_key"]

    def short_game(self) -> tuple[str, str]:
        """Makes a pack whose matches are won after a second, and gives the flag for it."""
        self.sortie("pack", "new", "short", "--template", "minimal")
        (self.folder / "short/rules.lua").write_text("every(1, function() win() end)\n")
        return "--pack", "short"

    def serve(self, *arguments: Any) -> Server:
        return Server(self.start("serve", "--port", 0, *arguments))

    def start_bots(self, server: Server, bots: int, *arguments: Any) -> Process:
        """They play until they are stopped."""
        return self.start("loadtest", "--connect", server.address, "--bots", bots,
                          "--duration", 2 * PATIENCE, "--json", *arguments)

    def play(self, *arguments: Any) -> Process:
        """One bot, for a moment."""
        return self.start("loadtest", "--bots", 1, "--duration", 0.2, "--json", *arguments)

    def assert_played(self, bots: Process, exit: int = 0) -> dict:
        """On a busy machine, or if it was stopped, the right answer is inconclusive."""
        figures = bots.json()
        late = figures["generator_late_ratio"] or 0
        inconclusive = late > 0.05 or figures["raw"]["interrupted"]
        self.assertEqual(bots.exit, INCONCLUSIVE if inconclusive else exit, bots.stderr)
        return figures

    def assert_refused(self, cause: str, *arguments: Any, **options: Any) -> None:
        process = self.sortie(*arguments, exit=2, **options)
        self.assertRegex(process.stderr, rf"\Asortie: .*{re.escape(cause)}.*\n\Z")
        self.assertEqual(process.stdout, "")

    def replays(self) -> list[Path]:
        return sorted(self.folder.glob("replays/*.replay"))
