"""Runs the three Nomad jobs on a local agent, kills a server, and sees its match go on.

'./dev cluster' starts this in a network namespace that has only loopback.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

JOBS = Path(__file__).resolve().parent / "nomad"
PATIENCE_SECONDS = 120
SERVERS = 2
BOTS_EACH = 4


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} {command[1]} failed: {done.stdout}{done.stderr}")
    return done.stdout


def api(path: str) -> Any:
    return json.loads(run("nomad", "operator", "api", f"/v1/{path}"))


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise RuntimeError(f"gave up waiting until {what}")
        time.sleep(0.5)
    print(what, flush=True)


def require(holds: bool, what: str) -> None:
    if not holds:
        raise RuntimeError(f"it is not so that {what}")
    print(what, flush=True)


def agent_is_ready() -> bool:
    try:
        return any(node["Status"] == "ready" for node in api("nodes"))
    except (RuntimeError, ValueError):
        return False


def submit(job: str, **variables: object) -> None:
    run("nomad", "job", "run", "-detach", *(f"-var={k}={v}" for k, v in variables.items()),
        JOBS / f"{job}.nomad.hcl")


def await_batch(job: str, count: int) -> None:
    def statuses() -> list[str]:
        return [found["ClientStatus"] for found in api(f"job/sortie-{job}/allocations")]

    wait_for(f"the {job} job has ended",
             lambda: sum(status in ("complete", "failed") for status in statuses()) == count)
    require(set(statuses()) == {"complete"}, f"all {count} of its parts passed")


def healthy_servers(sortie: Path) -> int:
    return sum(subprocess.run([sortie, "admin", "health", "--connect",
                               f"{found['Address']}:{found['Port']}"],
                              capture_output=True).returncode == 0
               for found in api("service/sortie-metrics") or [])


def seats_in_use(replays: Path) -> int:
    return sum(file.read_text().count('"connected":true')
               for file in replays.glob("running/*.room"))


def server_processes(replays: Path) -> set[int]:
    """Those that record into this run's own folder, and so are this run's."""
    found = set()
    for process in Path("/proc").glob("[0-9]*"):
        try:
            words = (process / "cmdline").read_bytes().split(b"\0")
        except OSError:
            continue
        if words[1:2] == [b"serve"] and bytes(replays) in words:
            found.add(int(process.name))
    return found


def exercise(sortie: Path, folder: Path) -> None:
    replays = folder / "replays"
    submit("servers", sortie=sortie, count=SERVERS, replays=replays)
    wait_for(f"{SERVERS} servers are healthy", lambda: healthy_servers(sortie) == SERVERS)

    submit("loadtest", sortie=sortie, workers=SERVERS, bots=BOTS_EACH, seconds=25, results=folder)
    wait_for("bots are in a match on each", lambda: seats_in_use(replays) == SERVERS * BOTS_EACH)
    time.sleep(3)

    victim = min(server_processes(replays))
    os.kill(victim, signal.SIGKILL)
    wait_for("a server that was killed has been replaced",
             lambda: len(server_processes(replays) - {victim}) == SERVERS
             and healthy_servers(sortie) == SERVERS)

    await_batch("loadtest", SERVERS)
    merged = json.loads(run(sortie, "loadtest", "--json",
                            *(f"--merge={file}" for file in folder.glob("*.json"))))
    require((merged["bots_connected"], merged["bots_dropped"]) == (SERVERS * BOTS_EACH, 0),
            f"{SERVERS * BOTS_EACH} bots played, and none dropped")
    require(merged["reconnects"] == BOTS_EACH, f"the {BOTS_EACH} of the killed server reconnected")

    wait_for("each server has closed a replay",
             lambda: len(list(replays.glob("*.result.json"))) >= SERVERS)
    results = [json.loads(file.read_text()) for file in replays.glob("*.result.json")]
    recovered = [result for result in results if result["recovered"]]
    require(len(results) == SERVERS and len(recovered) == 1 and recovered[0]["seconds"] > 10,
            "the killed server's match went on, and is one replay")
    submit("verify", sortie=sortie, shards=3, replays=replays, results=folder)
    await_batch("verify", 3)
    verified = [json.loads(line)["file"]
                for file in folder.glob("*.jsonl") for line in file.read_text().splitlines()]
    require(sorted(verified) == sorted(map(str, replays.glob("*.replay"))),
            f"each of the {len(verified)} replays was verified once")

    run("nomad", "job", "stop", "-detach", "sortie-servers")
    wait_for("the servers have stopped", lambda: not server_processes(replays))


def main(sortie: Path) -> None:
    if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))]:
        sys.exit("run this through './dev cluster', which keeps the agent off the network")
    for name in [name for name in os.environ if name.startswith("NOMAD_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        folder.chmod(0o755)
        with open(folder / "agent.log", "w") as log:
            agent = subprocess.Popen(["nomad", "agent", "-dev", "-log-level=info",
                                      f"-config={JOBS / 'local-agent.hcl'}"],
                                     stdout=log, stderr=log)
        try:
            wait_for("the agent is ready", agent_is_ready)
            exercise(sortie, folder)
        except RuntimeError as error:
            print(*(folder / "agent.log").read_text().splitlines()[-30:], sep="\n")
            sys.exit(str(error))
        finally:
            agent.send_signal(signal.SIGINT)
            agent.wait(PATIENCE_SECONDS)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
