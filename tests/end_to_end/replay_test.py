"""Replays that are sound, damaged and forged, taken apart as docs/replays.md describes."""

import hashlib
import json
import resource
import struct
import unittest

from flat_tables import encode_union
from program import ProgramTest

SIGNATURE = b"SORTIERP" + struct.pack("<I", 1)
REPLAY_START = 1


def digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=32).digest()


def split(replay: bytes) -> list[bytes]:
    """Its chunks, without their links."""
    chunks, at = [], len(SIGNATURE)
    while at < len(replay):
        end = at + 12 + struct.unpack_from("<I", replay, at)[0]
        chunks.append(replay[at:end])
        at = end + 32
    return chunks


def join(chunks: list[bytes]) -> bytes:
    replay, link = SIGNATURE, digest(SIGNATURE)
    for chunk in chunks:
        link = digest(link + chunk)
        replay += chunk + link
    return replay


def chunk_of(plain: bytes) -> bytes:
    """Up to 255 bytes, as a zstd frame with one raw block."""
    stored = b"\x28\xb5\x2f\xfd\x20" + bytes([len(plain)])
    stored += (len(plain) << 3 | 1).to_bytes(3, "little") + plain
    sizes = struct.pack("<II", len(stored), len(plain))
    return sizes + digest(sizes)[:4] + stored


class ReplayTest(ProgramTest):
    def record(self, seed: int, ticks: int = 300) -> bytes:
        self.result = self.sortie("sim", "--seed", seed, "--ticks", ticks, "--bots", 4,
                                  "--record", "match.replay", "--json").json()
        return (self.folder / "match.replay").read_bytes()

    def verify(self, replay: bytes, exit: int) -> dict:
        (self.folder / "given.replay").write_bytes(replay)
        process = self.sortie("replay", "verify", "given.replay", "--json", exit=exit)
        self.assertRegex(process.stderr, r"\Asortie: given.replay: .*\n\Z" if exit else r"\A\Z")
        return process.json()

    def test_a_seed_gives_one_replay_and_it_verifies_to_the_same_result(self) -> None:
        self.record(seed=2)
        other_hash = self.result["hash"]
        replay = self.record(seed=1)
        self.assertEqual(self.record(seed=1), replay)
        self.assertNotEqual(self.result["hash"], other_hash)

        verdict = self.verify(replay, exit=0)
        self.assertEqual((verdict["status"], verdict["ticks"]), ("ok", 300))
        self.assertEqual(verdict["hash"], self.result["hash"])
        self.assertLessEqual(verdict["result"].items(), self.result.items())
        info = self.sortie("replay", "info", "match.replay", "--json").json()
        self.assertEqual((info["seed"], info["ticks"], info["complete"]), (1, 300, True))

    def test_another_ending_with_recomputed_checksums_diverges_at_the_splice(self) -> None:
        ours, theirs = split(self.record(seed=1)), split(self.record(seed=2))
        # The start, and two chunks of 60 ticks.
        verdict = self.verify(join(ours[:3] + theirs[3:]), exit=1)
        self.assertEqual((verdict["status"], verdict["first_bad_tick"]), ("diverged", 121))
        self.assertEqual(verdict["differences_tick"], 300)
        self.assertNotEqual(verdict["differences"], [])

    def test_a_forgery_is_not_played_on_in_search_of_a_distant_keyframe(self) -> None:
        start, second, keyframe, _ = split(self.record(seed=1, ticks=60))
        verdict = self.verify(join([start] + [second] * 40 + [keyframe]), exit=1)
        self.assertEqual((verdict["first_bad_tick"], verdict["differences_tick"]), (61, None))

    def test_each_fault_has_its_status_and_several_files_give_the_lowest_exit(self) -> None:
        sound = self.record(seed=1)
        other_rules = encode_union(REPLAY_START, [2**32 - 1, None, None, 4, None, 60, b"", b""])
        files = {"ok": (sound, 0),
                 "incompatible": (join([chunk_of(other_rules)]), 4),
                 "truncated": (sound[:-1], 3),
                 "damaged": (sound[:999] + bytes([sound[999] ^ 1]) + sound[1000:], 2)}
        for status, (replay, exit) in files.items():
            self.assertEqual(self.verify(replay, exit)["status"], status)
            (self.folder / status).write_bytes(replay)

        lines = self.sortie("replay", "verify", *files, "--jobs", 2, "--json", exit=2).stdout
        self.assertEqual([(verdict["file"], verdict["status"])
                          for verdict in map(json.loads, lines.splitlines())],
                         [(status, status) for status in files])
        self.assert_refused("checksum", "replay", "verify", "damaged")
        self.assert_refused("checksum", "replay", "info", "damaged")

    def test_a_recording_that_fails_leaves_the_earlier_file(self) -> None:
        earlier = self.record(seed=1)
        self.assert_refused(
            "cannot write match.replay", "sim", "--record", "match.replay", "--no-cache",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
        self.assertEqual([file.read_bytes() for file in self.folder.glob("match*")], [earlier])


if __name__ == "__main__":
    unittest.main()
