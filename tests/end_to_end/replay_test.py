"""Replays that are sound, damaged and forged, taken apart as docs/replays.md describes."""

import hashlib
import json
import os
import resource
import struct
import unittest

from flat_tables import encode_union
from program import ROOT, ProgramTest

SIGNATURE = b"SORTIERP" + struct.pack("<I", 1)
REPLAY_START = 1
HEAD = struct.Struct("<IIqHH")
OPENING_CHUNKS = 3  # The start, the level and a keyframe.


def digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=32).digest()


def head_of(stored: int, plain: int, tick: int = 0, kind: int = 0) -> bytes:
    head = HEAD.pack(stored, plain, tick, kind, 0)
    return head + digest(head)[:4]


def split(replay: bytes) -> list[bytes]:
    """Its chunks, without their links."""
    chunks, at = [], len(SIGNATURE)
    while at < len(replay):
        end = at + HEAD.size + 4 + HEAD.unpack_from(replay, at)[0]
        chunks.append(replay[at:end])
        at = end + 32
    return chunks


def join(chunks: list[bytes]) -> bytes:
    replay, link = SIGNATURE, digest(SIGNATURE)
    for chunk in chunks:
        link = digest(link + chunk)
        replay += chunk + link
    return replay


def at_tick(chunk: bytes, tick: int) -> bytes:
    stored, plain, _, kind, _ = HEAD.unpack_from(chunk)
    return head_of(stored, plain, tick, kind) + chunk[HEAD.size + 4:]


def of_other_rules(version: int) -> bytes:
    start = encode_union(REPLAY_START,
                         [version, None, None, 4, None, 60, None, None, None, b"", b"", b""])
    return join([head_of(len(start), len(start)) + start])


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
        kept = OPENING_CHUNKS + 2
        verdict = self.verify(join(ours[:kept] + theirs[kept:]), exit=1)
        self.assertEqual((verdict["status"], verdict["first_bad_tick"]), ("diverged", 121))
        self.assertEqual(verdict["differences_tick"], 300)
        self.assertNotEqual(verdict["differences"], [])

    def test_a_forgery_is_not_played_on_in_search_of_a_distant_keyframe(self) -> None:
        *opening, second, keyframe, _ = split(self.record(seed=1, ticks=60))
        seconds = [at_tick(second, 60 * count) for count in range(1, 41)]
        verdict = self.verify(join(opening + seconds + [at_tick(keyframe, 2400)]), exit=1)
        self.assertEqual((verdict["first_bad_tick"], verdict["differences_tick"]), (61, None))

    def test_each_fault_has_its_status_and_several_files_give_the_lowest_exit(self) -> None:
        sound = self.record(seed=1)
        files = {"ok": (sound, 0),
                 "incompatible": (of_other_rules(2**32 - 1), 4),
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

    def test_a_folder_is_verified_in_shards_and_under_limits(self) -> None:
        replay = self.record(seed=1, ticks=60)
        (self.folder / "all/deeper").mkdir(parents=True)
        names = [f"all/{name}.replay" for name in ("a", "b", "c", "deeper/d", "e")]
        for name in names:
            (self.folder / name).write_bytes(replay)
        shards = [self.sortie("replay", "verify", "all", "--shards", 2, "--shard", shard, "--json")
                  .stdout.splitlines() for shard in (0, 1)]
        self.assertTrue(all(shards))
        self.assertEqual(sorted(json.loads(line)["file"] for line in sum(shards, [])), names)

        info = self.sortie("replay", "info", "match.replay", "--json").json()
        self.sortie("replay", "verify", "match.replay", "--expect-pack", info["pack_hash"],
                    "--expect-level", info["level_hash"])
        for flag, value in (("--max-ticks", 30), ("--time-limit", 0.001),
                            ("--expect-pack", info["level_hash"])):
            verdict = self.sortie("replay", "verify", "match.replay", flag, value, "--json", exit=1)
            self.assertEqual(verdict.json()["status"], "refused")

    def test_a_kept_verifier_is_handed_a_replay_of_its_rules(self) -> None:
        (self.folder / "old.replay").write_bytes(of_other_rules(900))
        (self.folder / "other.replay").write_bytes(of_other_rules(901))
        kept = self.folder / "kept/sortie-0.0.1"
        kept.parent.mkdir()
        kept.write_text("""#!/bin/sh
            [ "$1" = version ] && echo '{"rules_version": 900}' && exit
            echo '{"status": "ok", "asked": "'"$*"'"}'""")
        kept.chmod(0o755)
        verdict = self.sortie("replay", "verify", "old.replay", "--verifiers", "kept",
                              "--expect-pack", digest(b"").hex(), "--json").json()
        self.assertEqual(verdict["verifier"], "kept/sortie-0.0.1")
        self.assertRegex(verdict["asked"], "^replay verify .*--expect-pack=.* /.*/old.replay$")
        own = self.sortie("version", "--json").json()["rules_version"]
        refusal = self.sortie("replay", "verify", "other.replay", "--verifiers", "kept", exit=4)
        self.assertRegex(refusal.stderr, f"version 901.* has {own}")

    def test_a_dump_is_the_world_at_its_tick_and_a_diff_names_what_differs(self) -> None:
        self.sortie("sim", "--ticks", 2000, "--record", "long.replay", "--no-view-track")
        self.record(seed=1, ticks=1900)
        dump = self.sortie("replay", "dump", "long.replay", "--tick", 1900).json()
        self.assertEqual(dump["tables"]["score"]["shots"], self.result["shots"])
        (self.folder / "dump.json").write_text(json.dumps(dump))
        self.sortie("replay", "diff", "dump.json", "match.replay")

        body = dump["tables"]["bodies"][0]
        body["position"]["x"] += 1
        (self.folder / "dump.json").write_text(json.dumps(dump), "utf-16")
        found = self.sortie("replay", "diff", "match.replay", "dump.json", "--json", exit=1).json()
        self.assertEqual([(d["table"], d["entity"], d["field"]) for d in found["differences"]],
                         [("bodies", body["id"], "position.x")])

        kills = [self.sortie("replay", "events", file, "--kind", "deaths", "--to", 1900).stdout
                 for file in ("match.replay", "long.replay")]
        self.assertEqual(kills[0], kills[1])
        self.assertEqual(len(kills[0].splitlines()), self.result["kills"] + self.result["deaths"])

    def test_a_diff_passes_nothing_that_it_has_not_compared(self) -> None:
        for seed in (1, 2):
            self.sortie("sim", "--ticks", 0, "--seed", seed, "--record", f"{seed}.replay")
        found = self.sortie("replay", "diff", "1.replay", "2.replay", "--json", exit=1).json()
        self.assertEqual(found["first_bad_tick"], 0)

        (self.folder / "cut.replay").write_bytes(self.record(seed=1)[:-20])
        self.sortie("replay", "diff", "match.replay", "cut.replay", exit=3)
        dump = self.sortie("replay", "dump", "cut.replay", "--tick", 9, exit=3)
        (self.folder / "9.json").write_text(dump.stdout)
        self.assert_refused("a dump of tick 9, not 20",
                            "replay", "diff", "9.json", "match.replay", "--tick", 20)

    def test_a_diff_finds_the_tick_at_which_a_changed_pack_first_matters(self) -> None:
        self.record(seed=1, ticks=600)
        self.sortie("pack", "new", "game")
        weapons = self.folder / "game/weapons.toml"
        weapons.write_text(weapons.read_text().replace("0.8, damage = 9", "0.8, damage = 8"))
        self.sortie("sim", "--pack", "game", "--ticks", 600, "--record", "changed.replay")
        found = self.sortie("replay", "diff", "match.replay", "changed.replay", "--json",
                            exit=1).json()
        first_hit = self.sortie("replay", "events", "match.replay", "--kind", "hits",
                                "--json").json()["events"][0]
        self.assertEqual(found["first_bad_tick"], first_hit["tick"])
        self.assertIn(("health", first_hit["target"], "points"),
                      [(d["table"], d["entity"], d["field"]) for d in found["differences"]])

    def test_a_file_that_claims_to_be_huge_is_refused_under_a_memory_cap(self) -> None:
        def cap() -> None:
            resource.setrlimit(resource.RLIMIT_DATA, (64 << 20, 64 << 20))

        if self.start("version", preexec_fn=cap).exit != 0:
            self.skipTest("a sanitizer's build cannot start under a cap")
        for sizes in ((2**32 - 1, 2**32 - 1), (100, 200 << 20)):
            head = head_of(*sizes, kind=1)
            (self.folder / "huge.replay").write_bytes(SIGNATURE + head + bytes(200))
            (self.folder / "huge.save").write_bytes(b"SORTIESV" + SIGNATURE[8:] + head + bytes(200))
            self.assert_refused("too large", "replay", "verify", "huge.replay", preexec_fn=cap)
            self.assert_refused("too large", "sim", "--resume", "huge.save", preexec_fn=cap)
        (self.folder / "huge.level").write_bytes(b"SORTIELV" + struct.pack("<IIQ", 1, 2**31, 0))
        self.assert_refused("cut short", "sim", "--level", "huge.level", preexec_fn=cap)

    def test_a_recording_that_fails_leaves_the_earlier_file(self) -> None:
        earlier = self.record(seed=1)
        self.assert_refused(
            "cannot write match.replay", "sim", "--record", "match.replay", "--no-cache",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
        self.assertEqual([file.read_bytes() for file in self.folder.glob("match*")], [earlier])


class Release1Test(ProgramTest):
    """The files in tests/golden that release 1 wrote."""

    INPUTS = ROOT / "tests/golden/rules-1-inputs.replay"

    def test_a_replay_opens_through_info_events_and_dump(self) -> None:
        info = self.sortie("replay", "info", self.INPUTS, "--json").json()
        self.assertEqual((info["rules_version"], info["ticks"], info["complete"]), (1, 1200, True))
        deaths = self.sortie("replay", "events", self.INPUTS, "--kind", "deaths",
                             "--json").json()["events"]
        score = self.sortie("replay", "dump", self.INPUTS, "--tick", 1200).json()["tables"]["score"]
        self.assertGreater(score["kills"], 0)
        self.assertEqual(len(deaths), score["kills"] + score["deaths"])
        verdict = self.sortie("replay", "verify", self.INPUTS, "--json", exit=4).json()
        self.assertEqual(verdict["status"], "incompatible")

    def test_its_replays_verify_through_a_kept_build_of_it(self) -> None:
        program = os.environ.get("SORTIE_RELEASE_1")
        if not program:
            self.skipTest("set SORTIE_RELEASE_1 to the program built from commit 18e362c")
        (self.folder / "kept").mkdir()
        (self.folder / "kept/sortie-1").symlink_to(os.path.abspath(program))
        replays = sorted(self.INPUTS.parent.glob("rules-1-*.replay"))
        lines = self.sortie("replay", "verify", *replays, "--verifiers", "kept", "--json").stdout
        self.assertEqual([(verdict["status"], verdict["rules_version"], verdict["verifier"])
                          for verdict in map(json.loads, lines.splitlines())],
                         [("ok", 1, "kept/sortie-1")] * 3)

    def test_a_save_resumes_in_the_middle_of_its_fight_with_no_warning_of_loss(self) -> None:
        resumed = self.sortie("sim", "--resume", ROOT / "tests/golden/rules-1-game.save",
                              "--ticks", 0, "--record", "on.replay")
        self.assertNotIn("checkpoint", resumed.stderr)
        tables = self.sortie("replay", "dump", "on.replay").json()["tables"]
        self.assertNotEqual(tables["projectiles"]["scripts"], [])
        self.sortie("replay", "verify", "on.replay")


if __name__ == "__main__":
    unittest.main()
