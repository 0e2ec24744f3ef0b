"""A real server, real bots and another process that verifies the recording."""

import fcntl
import os
import random
import resource
import signal
import socket
import unittest
from pathlib import Path

from program import ROOT, ProgramTest, Server, can_unshare, wait_until

DUNGEON = Path(os.environ.get("SORTIE_REFERENCE_DIR", ROOT.parent / "shared"),
               "levels/dungeon.obj").resolve()


def has_ipv6() -> bool:
    try:
        with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
            probe.bind(("::1", 0))
    except OSError:
        return False
    return True


class ServeTest(ProgramTest):
    def verdict_so_far(self) -> dict:
        return self.start("replay", "verify", self.replays()[0], "--json").json()

    def test_bots_have_a_real_fight_whose_replay_verifies(self) -> None:
        level = ["--level", DUNGEON] if DUNGEON.exists() else []
        server = self.serve(*level, "--seed", 1, "--record", "replays")
        bots = self.start_bots(server, 4)
        server.wait_for("joins_total", 4)

        def fought() -> bool:
            score = self.verdict_so_far()["result"]
            return score and score["kills"] > 4 and score["ignitions"] > 0 and score["waves"] > 1

        wait_until(self.replays)
        wait_until(fought, interval=2)
        bots.stop(signal.SIGINT)
        figures = self.assert_played(bots)
        self.assertEqual((figures["bots_connected"], figures["bots_dropped"]), (4, 0))
        self.assertGreater(figures["projectiles_confirmed"], 0)
        self.assertGreater(figures["hit_samples"], 0)

        wait_until(lambda: server.metric("matches") == 0)
        self.assertEqual(server.metric("junk_datagrams_total"), 0)
        self.assertEqual(server.process.stop(signal.SIGINT), 0)
        self.sortie("replay", "verify", *self.replays())

    def test_a_signal_closes_the_replay(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            server = self.serve("--bots", 2, "--record", "replays")
            server.wait_for("ticks_total", 10)
            self.assertEqual(server.process.stop(number), 0)
        self.assertEqual(len(self.replays()), 2)
        self.sortie("replay", "verify", *self.replays())

    def test_after_a_kill_the_replay_verifies_up_to_the_cut_and_the_bots_fail(self) -> None:
        server = self.serve("--record", "replays")
        bots = self.start_bots(server, 1)
        server.wait_for("ticks_total", 300)
        ticks = server.metric("ticks_total")
        server.process.kill()

        verdict = self.sortie("replay", "verify", *self.replays(), "--json", exit=3).json()
        self.assertEqual(verdict["status"], "truncated")
        self.assertGreaterEqual(verdict["ticks"], ticks - 120)
        self.assertEqual(bots.exit, 1)
        self.assertEqual(bots.json()["bots_dropped"], 1)
        self.assertIn("timed out", bots.stderr)

    def test_a_full_disk_ends_the_recording_and_not_the_match(self) -> None:
        self.sortie("sim", "--ticks", 0, "--record", "empty.replay")
        room = (self.folder / "empty.replay").stat().st_size + 8000
        server = Server(self.start(
            "serve", "--port", 0, "--bots", 4, "--record", "replays",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))))
        server.wait_for("recording_failures_total", 1)
        server.wait_for("ticks_total", server.metric("ticks_total") + 30)
        wait_until(lambda: "is truncated, and the match goes on" in server.process.stderr)
        self.assertEqual(server.process.stop(signal.SIGINT), 0)
        self.sortie("replay", "verify", *self.replays(), exit=3)

    def test_a_kill_in_mid_save_leaves_the_earlier_save_whole(self) -> None:
        self.sortie("sim", "--ticks", 200, "--save", "run.save")
        earlier = (self.folder / "run.save").read_bytes()
        server = self.serve("--bots", 4, "--save", "run.save", "--resume", "run.save")
        server.wait_for("ticks_total", 10)
        # A small pipe in the place of the draft holds the server in the middle of writing.
        os.mkfifo(self.folder / "run.save.tmp")
        with open(self.folder / "run.save.tmp", "r+b", buffering=0) as draft:
            fcntl.fcntl(draft, fcntl.F_SETPIPE_SZ, 4096)
            server.process.process.send_signal(signal.SIGINT)
            self.assertEqual(draft.read(8), b"SORTIESV")
            server.process.kill()
        (self.folder / "run.save.tmp").unlink()
        self.assertEqual((self.folder / "run.save").read_bytes(), earlier)

        server = self.serve("--bots", 4, "--save", "run.save", "--resume", "run.save",
                            "--record", "replays")
        server.wait_for("ticks_total", 10)
        self.assertEqual(server.process.stop(signal.SIGTERM), 0)
        verdict = self.sortie("replay", "verify", "replays", "--json").json()
        self.assertTrue(verdict["result"]["resumed"])
        self.assertEqual(verdict["result"]["ticks"], 200 + verdict["ticks"])
        self.assertEqual(self.sortie("sim", "--resume", "run.save", "--ticks", 0, "--json")
                         .json()["hash"], verdict["hash"])

    def test_junk_is_counted_and_gets_no_answer(self) -> None:
        server = self.serve("--bots", 2, "--record", "replays")
        junk = random.Random(1)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
            for batch in range(1, 11):
                # Few enough at once for the server's socket to hold them all.
                for size in (0, 1, 31, 128, 1200, 1201, 9000) * 2:
                    sender.sendto(junk.randbytes(size), ("127.0.0.1", server.port))
                server.wait_for("junk_datagrams_total", 14 * batch)
            self.assertRaises(BlockingIOError, sender.recv, 1, socket.MSG_DONTWAIT)
        self.assertEqual(server.process.stop(signal.SIGINT), 0)
        self.assertIn("dropped 140 junk datagrams", server.process.stderr)
        self.sortie("replay", "verify", *self.replays())

    def full_pipe(self) -> int:
        """Returns the end to write to. No one reads the other."""
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        os.write(writing, bytes(fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)))
        return writing

    def test_a_log_that_no_one_reads_loses_lines_and_stops_nothing(self) -> None:
        server = Server(self.start("serve", "--port", 0, "--bots", 1, "--admin-token", "t",
                                   stderr=self.full_pipe()))

        def drops_a_line() -> bool:
            status, _ = server.request("POST", "/admin/announce", '{"text": "Hello"}',
                                       Authorization="Bearer t")
            return status == 200 and server.metric("log_lines_dropped_total") > 0

        wait_until(drops_a_line)
        server.wait_for("ticks_total", server.metric("ticks_total") + 30)
        self.assertEqual(server.process.stop(signal.SIGTERM), 0)

    def test_a_full_stdout_stops_nothing(self) -> None:
        server = self.start("serve", "--port", 0, "--bots", 1, stdout=self.full_pipe())
        wait_until(lambda: "started" in server.stderr)
        self.assertEqual(server.stop(signal.SIGTERM), 0)

    def test_sighup_during_the_first_bake_is_a_reload(self) -> None:
        # This floor takes long enough to bake for the signal to come first.
        (self.folder / "wide.obj").write_text(
            "v -100 0 -100\nv -100 0 100\nv 100 0 100\nv 100 0 -100\nf 1 2 3 4\n")
        process = self.start("serve", "--port", 0, "--level", "wide.obj", "--bake-threads", 2)
        threads = Path(f"/proc/{process.process.pid}/task")
        wait_until(lambda: len(list(threads.iterdir())) > 1, interval=0.001)
        process.process.send_signal(signal.SIGHUP)
        Server(process)
        wait_until(lambda: "reloaded the pack" in process.stderr)

    def test_a_taken_port_is_refused(self) -> None:
        server = self.serve()
        self.assert_refused(f"port {server.port} is taken",
                            "serve", "--port", server.port, "--http-port", 0)
        self.assert_refused("--http-port", "serve", "--port", 0, "--http-port", server.http_port)

    def test_it_stops_by_itself_and_says_how_to_open_it_up(self) -> None:
        self.assertIn("--bind", self.sortie("serve", "--port", 0, "--duration", 0.1).stderr)

    @unittest.skipUnless(has_ipv6(), "this machine has no IPv6 loopback")
    def test_it_serves_over_ipv6(self) -> None:
        server = self.serve("--bind", "::1", "--http-bind", "::1")
        self.assertEqual(server.address, f"[::1]:{server.port}")
        self.assert_played(self.play("--connect", server.address))
        server.wait_for("joins_total", 1)

    @unittest.skipUnless(has_ipv6() and can_unshare(), "it needs IPv6 loopback and namespaces")
    def test_both_addresses_of_a_name_are_tried(self) -> None:
        (self.folder / "hosts").write_text("127.0.0.1 both.test\n::1 both.test\n")
        for bind in ("::1", "127.0.0.1"):
            server = self.serve("--bind", bind, "--http-bind", bind)
            self.assert_played(self.start_with_mount(
                "hosts", "/etc/hosts", "loadtest", "--bots", 1, "--duration", 0.2, "--json",
                "--connect", f"both.test:{server.port}"))
            health = self.start_with_mount("hosts", "/etc/hosts", "admin", "health",
                                           "--connect", f"both.test:{server.http_port}")
            self.assertEqual(health.exit, 0, health.stderr)

    def test_answers_come_from_the_address_that_was_asked(self) -> None:
        for bind in ["0.0.0.0"] + ["::"] * has_ipv6():
            server = self.serve("--bind", bind)
            for asked in ("127.0.0.2", "127.0.0.3"):
                with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as browser:
                    browser.settimeout(60)
                    browser.sendto(b"\xff\xff\xff\xffTSource Engine Query\0", (asked, server.port))
                    self.assertEqual(browser.recvfrom(2000)[1], (asked, server.port))

    def test_it_warns_if_the_system_cuts_its_buffers(self) -> None:
        log = self.sortie("serve", "--port", 0, "--duration", 0.1).stderr
        for setting in ("rmem_max", "wmem_max"):
            limit = Path("/proc/sys/net/core", setting)
            if not limit.exists():
                self.skipTest("the limits cannot be read here")
            self.assertEqual(setting in log, int(limit.read_text()) < 4 << 20)


if __name__ == "__main__":
    unittest.main()
