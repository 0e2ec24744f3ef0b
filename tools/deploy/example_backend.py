"""A backend for one match: it makes it, issues its tokens, takes its result and checks its replay.

    sortie token key server.key && sortie token key backend.key
    export SORTIE_ADMIN_TOKEN=secret
    sortie serve --key server.key --token-key backend.key --record replays --made-only \\
        --result-url http://127.0.0.1:8000/results &
    python3 example_backend.py m1 ada bo

It prints a line of JSON with each player's token, and later one with the verified result.
"""

import argparse
import json
import os
import subprocess
import sys
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

MOST_RESULT_BYTES = 16 << 20


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("match", help="the match's name")
    parser.add_argument("players", nargs="+", help="the ids of its players")
    parser.add_argument("--admin", default="127.0.0.1:7780", help="the server's HTTP address")
    parser.add_argument("--port", type=int, default=8000, help="where --result-url points")
    parser.add_argument("--server-key", type=Path, default="server.key",
                        help="the server's key file; its first line is enough")
    parser.add_argument("--token-key", default="backend.key", help="this backend's own key file")
    parser.add_argument("--replays", type=Path, default="replays", help="the server's --record")
    parser.add_argument("--sortie", default="sortie", help="the program")
    return parser.parse_args()


def sortie(flags: argparse.Namespace, *arguments: object) -> str:
    done = subprocess.run([flags.sortie, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return done.stdout.strip()


def make_match(flags: argparse.Namespace) -> None:
    """The same request gives the same match, so it is safe to repeat after a failure."""
    wanted = {"name": flags.match, "players": flags.players, "seats": len(flags.players)}
    request = urllib.request.Request(
        f"http://{flags.admin}/admin/matches", json.dumps(wanted).encode(),
        {"Authorization": f"Bearer {os.environ['SORTIE_ADMIN_TOKEN']}"})
    without_proxies = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        without_proxies.open(request, timeout=60).close()
    except urllib.error.HTTPError as error:
        sys.exit(f"the server refused the match: {json.load(error)['error']}")


def issue_token(flags: argparse.Namespace, player: str) -> str:
    """It must last for the whole match, since a client shows it again when it reconnects."""
    return sortie(flags, "token", "issue", "--key", flags.token_key, f"--player={player}",
                  f"--match={flags.match}", "--lifetime", 4 * 3600)


def result_listener(port: int, server_key: str, taken: dict[str, tuple[Any, str]]) -> HTTPServer:
    """Puts each result in `taken` under its match's name, with the name of its replay."""
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(server_key))

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self) -> None:
            try:
                size = min(abs(int(self.headers.get("Content-Length", ""))), MOST_RESULT_BYTES)
                body = self.rfile.read(size)
                signature = bytes.fromhex(self.headers.get("Sortie-Signature", ""))
                key.verify(signature, b"sortie result" + body)
            except (InvalidSignature, ValueError):
                self.send_error(403, "the server's key did not sign this")
                return
            # A result may come twice. A real backend stores it before it answers.
            result = json.loads(body)
            replay = Path(self.headers.get("Sortie-Replay", "")).name
            taken.setdefault(result["match"], (result, replay))
            self.send_response(204)
            self.end_headers()

    return HTTPServer(("127.0.0.1", port), Handler)


def main() -> None:
    flags = parse_flags()
    server_key = flags.server_key.read_text().split()[1]
    taken: dict[str, tuple[Any, str]] = {}
    with result_listener(flags.port, server_key, taken) as listener:
        make_match(flags)
        tokens = {player: issue_token(flags, player) for player in flags.players}
        print(json.dumps({"tokens": tokens}), flush=True)
        while flags.match not in taken:
            listener.handle_request()

    result, replay = taken[flags.match]
    verdict = json.loads(sortie(flags, "replay", "verify", flags.replays / replay,
                                "--server-key", server_key, "--json"))
    if verdict["result"] != result:
        sys.exit(f"{replay} does not lead to the result that was posted")
    print(json.dumps({"result": result, "replay": replay}))


if __name__ == "__main__":
    main()
