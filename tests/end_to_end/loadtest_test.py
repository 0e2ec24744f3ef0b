"""The load tester's verdicts, and the demo that is built on it."""

import resource
import signal
import socket
import unittest
from typing import Any

from program import INCONCLUSIVE, ProgramTest


class LoadTestTest(ProgramTest):
    def assert_fails(self, cause: str, *arguments: Any) -> None:
        bots = self.play(*arguments)
        self.assertEqual(bots.exit, 1, bots.stderr)
        self.assertIn(cause, " ".join(bots.json()["failures"]))

    def test_thresholds_decide_the_exit(self) -> None:
        self.assert_played(self.play("--threshold", "bots_connected>=1",
                                     "--threshold", "bots_dropped<1"))
        figures = self.assert_played(self.play("--threshold", "bots_connected>1"), exit=1)
        self.assertIn("bots_connected is 1, and must be > 1", figures["failures"])
        self.assert_fails("there is no figure 'rtt'", "--threshold", "rtt<1000")
        self.assert_refused("--threshold must be", "loadtest", "--threshold", "kills=3")

    def test_an_interrupted_run_is_inconclusive_and_so_is_a_merge_of_it(self) -> None:
        server = self.serve()
        bots = self.start_bots(server, 1)
        server.wait_for("ticks_total", 120)
        self.assertEqual(bots.stop(signal.SIGTERM), INCONCLUSIVE)
        (self.folder / "cut.json").write_text(bots.stdout)
        merged = self.sortie("loadtest", "--merge", "cut.json", exit=INCONCLUSIVE)
        self.assertIn("interrupted", merged.stderr)

    def test_an_interrupted_search_for_capacity_blames_no_one(self) -> None:
        server = self.serve()
        bots = self.start_bots(server, 1, "--find-capacity")
        server.wait_for("ticks_total", 120)
        self.assertEqual(bots.stop(signal.SIGTERM), INCONCLUSIVE)
        found = bots.json()
        self.assertEqual((found["capacity_bots"], found["limited_by"]), (0, "interrupted"))

    def test_a_bot_that_is_interrupted_while_it_joins_is_no_failure(self) -> None:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            silent.settimeout(60)
            bots = self.play("--connect", f"127.0.0.1:{silent.getsockname()[1]}")
            silent.recv(2000)
            self.assertEqual(bots.stop(signal.SIGTERM), INCONCLUSIVE)

    def test_flags_that_would_do_nothing_are_refused(self) -> None:
        self.assert_refused("has no time", "loadtest", "--stage", "8:0")
        self.assert_refused("plays no bots", "loadtest", "--merge", "a.json", "--churn", 3)
        self.assert_refused("needs --find-capacity", "loadtest", "--max-bots", 3)
        self.assert_refused("no figure", "loadtest", "--find-capacity", "--threshold", "rtt<1")

    def test_latency_is_added_to_the_round_trip(self) -> None:
        figures = self.assert_played(
            self.start("loadtest", "--bots", 1, "--duration", 1, "--latency", 200, "--json"))
        self.assertGreater(figures["rtt_ms_p50"], 195)

    def test_a_view_that_lags_past_max_rewind_is_explained(self) -> None:
        bots = self.start("loadtest", "--bots", 1, "--duration", 3, "--latency", 600, "--json",
                          "--report", "load.html")
        self.assertGreater(self.assert_played(bots)["past_rewind_ratio"], 0.01)
        self.assertIn("max_rewind is 500 ms", bots.stderr)
        self.assertIn("max_rewind is 500 ms", (self.folder / "load.html").read_text())

    def test_a_server_that_dies_just_before_the_end_fails_the_run(self) -> None:
        # The bots cannot end the test by leaving, either.
        for plan in (("--duration", 6), ("--duration", 5, "--stage", "0:0", "--stage", "0:1")):
            server = self.serve()
            bots = self.start("loadtest", "--connect", server.address, "--bots", 1, "--json", *plan)
            server.wait_for("received_datagrams_total", 60)
            server.process.kill()
            figures = bots.json()
            self.assertEqual((bots.exit, figures["bots_dropped"]), (1, 1))
            self.assertGreater(figures["longest_silence_s"], 2.9)
            self.assertRegex(bots.stderr, r"went silent at \d\d:\d\d:\d\d UTC, [\d.]+ s into")

    def test_a_low_limit_on_open_files_is_raised_or_else_named(self) -> None:
        def limit(hard: int) -> Any:
            return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (16, hard))

        arguments = ("loadtest", "--bots", 16, "--duration", 0.1, "--json")
        figures = self.assert_played(self.start(*arguments, preexec_fn=limit(256)))
        self.assertEqual(figures["bots_connected"], 16)
        self.assertIn("ulimit -n", self.sortie(*arguments, exit=2, preexec_fn=limit(16)).stderr)

    def test_a_server_that_does_not_answer_fails_the_run(self) -> None:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            self.assert_fails("1 bot could not connect",
                              "--connect", f"127.0.0.1:{silent.getsockname()[1]}")

    def test_a_bot_that_finds_no_seat_fails_the_run(self) -> None:
        server = self.serve("--players", 1)
        figures = self.sortie("loadtest", "--connect", server.address, "--bots", 2,
                              "--duration", 0.1, "--json", exit=1).json()
        self.assertEqual(figures["bots_connected"], 1)
        self.assertIn("full", figures["failures"][0])

    def test_it_needs_the_password_the_token_key_and_the_pinned_server(self) -> None:
        keys = {name: self.new_key(name) for name in ("server", "backend", "other")}
        self.environment["SORTIE_PASSWORD"] = "open sesame"
        server = self.serve("--key", "server", "--token-key", keys["backend"])
        to = ("--connect", server.address)

        self.assert_fails("password", *to, "--token-key", "backend", "--password", "guess")
        self.assert_fails("token", *to)
        self.assert_fails("token", *to, "--token-key", "other")
        self.assert_fails("key", *to, "--token-key", "backend", "--server-key", keys["other"])
        self.assert_played(self.play(*to, "--token-key", "backend", "--server-key", keys["server"]))
        self.assertNotIn("sesame", server.process.stderr)

    def test_the_demo_ends_by_itself_with_a_verified_replay(self) -> None:
        self.assertRegex(self.sortie("demo", "--duration", 1).stdout, "The replay +verified")


if __name__ == "__main__":
    unittest.main()
