"""The protocol's pages are enough to play: a client that was written from them does."""

import hashlib
import signal
import unittest
from typing import Any

from packed_bits import Layout, Writer
from player import LEVEL, PACK, RULES_VERSION, Closed, Player, Refused, Session
from program import ProgramTest, wait_until

OTHER_RULES_VERSION, WRONG_PASSWORD, BAD_TOKEN, EXPIRED_TOKEN, TOKEN_IN_USE, RATE_LIMITED = (
    range(2, 8))
PROTOCOL_ERROR, SHUTTING_DOWN = 5, 10


class ProtocolTest(ProgramTest):
    def open_server(self, *arguments: Any) -> None:
        self.key = bytes.fromhex(self.new_key("server.key"))
        self.server = self.serve("--key", "server.key", "--seed", 1, *arguments)

    def join(self, **request: Any) -> Session:
        session = Session(self.server.port, self.key, **request)
        self.addCleanup(session.socket.close)
        return session

    def refusal(self, **request: Any) -> int:
        with self.assertRaises(Refused) as refused:
            self.join(**request)
        return refused.exception.args[0]

    def close_reason(self, player: Player) -> int:
        with self.assertRaises(Closed) as closed:
            player.run_until(lambda: False)
        return closed.exception.args[0]

    def test_the_worked_example(self) -> None:
        point = Layout("record", {}, {axis: Layout("i32", 0, {}) for axis in "xyz"})
        bits = Writer()
        bits.delta(point, {"x": 100, "y": 0, "z": -5}, {"x": 103, "y": 0, "z": -45})
        self.assertEqual(bits.bytes().hex(" "), "23 ec 01")

    def test_a_client_downloads_walks_shoots_and_sees_the_fight(self) -> None:
        self.open_server("--bots", 4, "--record", "replays")
        player = Player(self.join())
        for asset in (PACK, LEVEL):
            digest = hashlib.blake2b(player.fetch(asset), digest_size=32).digest()
            self.assertEqual(digest, player.digests[asset])
        player.enter()
        slot = player.own["identity"]["entity"] >> 14

        def own_x() -> float:
            return player.own["body"]["position"]["x"]

        start = own_x()
        player.controls = {"move_x": 127}
        player.run_until(lambda: own_x() > start + 1)
        player.controls = {"move_x": -127}
        player.run_until(lambda: own_x() < start)
        player.run_until(
            lambda: abs(player.view["agents"][slot]["row"]["position"]["x"] / 128 - own_x()) < 0.01)

        # Autoplay held the seat before, and never aims at this odd angle with this sequence.
        aim, first = {"yaw": -12345, "pitch": 15000}, player.sequence + 1
        player.controls = {"fire": 1, "aim": aim}
        player.run_until(lambda: any(
            shot["launch"]["owner"]["seat"] == player.seat and shot["launch"]["sequence"] >= first
            and abs(shot["launch"]["aim"]["pitch"] - aim["pitch"]) < 1500
            for shot in player.notices["launches"]))
        player.run_until(lambda: player.notices["deaths"])

        self.assertEqual(self.server.metric("bad_commands_total"), 0)
        self.assertEqual(self.server.process.stop(signal.SIGTERM), 0)
        self.sortie("replay", "verify", *self.replays())

    def test_a_client_reads_the_roster_and_chats(self) -> None:
        self.open_server()
        player = Player(self.join())
        player.enter()
        player.say("h\u00e9llo")
        player.run_until(lambda: player.chat and player.roster.get(0, {}).get("agent"))
        self.assertEqual(player.chat, [(0, "Ada", "h\u00e9llo")])
        entry = player.roster[0]
        self.assertEqual((entry["name"], entry["human"], entry["autoplay"], entry["agent"]),
                         ("Ada", True, False, player.own["identity"]["entity"]))

    def test_a_client_is_told_why_its_session_ends(self) -> None:
        self.open_server()
        garbled, sound = Player(self.join()), Player(self.join())
        garbled.session.send_reliable(b"no FlatBuffer")
        self.assertEqual(self.close_reason(garbled), PROTOCOL_ERROR)
        self.server.process.process.terminate()
        self.assertEqual(self.close_reason(sound), SHUTTING_DOWN)

    def test_a_client_that_sends_too_fast_is_held_to_the_limit_and_plays_on(self) -> None:
        self.open_server()
        player = Player(self.join())
        player.enter()
        for _ in range(100):
            for _ in range(200):
                player.session.send_packet(b"")
            if self.server.metric("packets_over_limit_total") > 0:
                break
        else:
            self.fail("no packet was dropped")
        snapshots = len(player.snapshots_read)
        player.run_until(lambda: len(player.snapshots_read) > snapshots + 10)

    def test_other_rules_are_refused_and_password_guesses_are_limited(self) -> None:
        self.open_server("--password", "sesame", "--allow", "none")
        self.assertEqual(self.refusal(rules_version=RULES_VERSION + 1), OTHER_RULES_VERSION)
        refusals = [self.refusal(password=f"guess {number}") for number in range(12)]
        self.assertEqual(refusals[:5], [WRONG_PASSWORD] * 5)
        self.assertIn(RATE_LIMITED, refusals)

    def test_a_token_admits_once_and_not_when_altered_or_expired(self) -> None:
        self.new_key("backend.key")
        issue = ("token", "issue", "--key", "backend.key", "--player", "ada")
        brief = self.sortie(*issue, "--lifetime", 1).stdout.strip()
        token = self.sortie(*issue).stdout.strip()
        self.open_server("--token-key", "backend.key")

        wait_until(lambda: self.start("token", "show", brief, "--key", "backend.key").exit == 1,
                   interval=0.3)
        self.assertEqual(self.refusal(token=brief), EXPIRED_TOKEN)
        altered = token[:4] + ("A" if token[4] != "A" else "B") + token[5:]
        self.assertEqual(self.refusal(token=altered), BAD_TOKEN)
        self.join(token=token)
        self.assertEqual(self.refusal(token=token), TOKEN_IN_USE)
        self.assertNotIn(token, self.server.process.stderr)


if __name__ == "__main__":
    unittest.main()
