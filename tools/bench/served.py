"""A real server and real load tests, as the benchmarks in this folder run them."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Callable, Optional

SEATS = 4
TICK_RATE = 60
PATIENCE_SECONDS = 120
TOKEN = "bench"


def wait_until(condition: Callable[[], bool]) -> float:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("gave up waiting")
        time.sleep(0.1)
    return time.monotonic()


class Bench(ExitStack):
    """A scratch folder, and processes that end when it closes."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))

    def start(self, *command: object, core: Optional[int] = None,
              log: Optional[Path] = None) -> "subprocess.Popen[str]":
        with open(log or os.devnull, "w") as errors:
            process = self.enter_context(subprocess.Popen(
                [*([] if core is None else ["taskset", "-c", str(core)]), *map(str, command)],
                stdout=subprocess.PIPE, stderr=errors, text=True))
        self.callback(process.kill)
        return process

    def run(self, *command: object, core: Optional[int] = None) -> str:
        log = self.folder / "errors"
        process = self.start(*command, core=core, log=log)
        output = process.communicate()[0]
        if process.returncode != 0:
            sys.exit(f"'{' '.join(map(str, command))}' failed: {log.read_text()}")
        return output


class Server:
    def __init__(self, bench: Bench, sortie: str, *flags: object, port: int = 0,
                 core: Optional[int] = None) -> None:
        self.bench, self.sortie = bench, sortie
        self.started = time.monotonic()
        self.log = Path(tempfile.mkdtemp(dir=bench.folder)) / "log"
        self.process = bench.start(sortie, "serve", "--port", port, "--http-port", 0,
                                   "--admin-token", TOKEN, *flags, core=core, log=self.log)
        ready = re.match(r"listening udp=\S+:(\d+) http=(\S+)",
                         self.process.stdout.readline() if self.process.stdout else "")
        if not ready:
            sys.exit(f"the server did not start: {self.log.read_text()}")
        self.port, self.http = int(ready[1]), ready[2]

    def request(self, path: str, body: object = None) -> tuple[int, str]:
        connection = http.client.HTTPConnection(self.http, timeout=PATIENCE_SECONDS)
        connection.request("GET" if body is None else "POST", path,
                           None if body is None else json.dumps(body),
                           {"Authorization": f"Bearer {TOKEN}"})
        response = connection.getresponse()
        return response.status, response.read().decode()

    def metrics(self) -> dict[str, float]:
        lines = self.request("/metrics")[1].splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

    def matches(self) -> Any:
        return json.loads(self.request("/admin/matches")[1]).get("matches", [])

    def start_bots(self, bots: int, seconds: float, *flags: object,
                   core: Optional[int] = None) -> "subprocess.Popen[str]":
        return self.bench.start(self.sortie, "loadtest", "--connect", f"127.0.0.1:{self.port}",
                                "--bots", bots, "--duration", seconds, "--json", *flags, core=core)


def figures_of(bots: "subprocess.Popen[str]") -> Any:
    return json.loads(bots.communicate()[0])


def print_table(columns: dict[str, dict[str, float]]) -> None:
    """Prints a row for each figure. Two columns get a third, of their ratio."""
    print(" " * 30, *(f"{title:>12}" for title in columns),
          *(["       ratio"] if len(columns) == 2 else []))
    for name in dict.fromkeys(name for column in columns.values() for name in column):
        values = [column.get(name) for column in columns.values()]
        if len(values) == 2:
            values.append(values[0] / values[1] if values[0] is not None and values[1] else None)
        print(f"{name:30}", *(f"{'-':>12}" if value is None else f"{value:12.4g}"
                              for value in values))
