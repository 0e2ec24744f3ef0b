"""A server as its operator meets it: settings, logs, metrics, queries, the admin API, draining."""

import json
import re
import shutil
import signal
import socket
import subprocess
import unittest

from program import ADMIN_TOKEN as TOKEN
from program import ROOT, Process, ProgramTest, Server, can_unshare, wait_until

AWKWARD_NAME = '=Zoë "<b>{}%s'
PATHS = json.loads((ROOT / "docs/admin-api.json").read_text())["paths"]
ROUTES = [(verb.upper(), path) for path in PATHS for verb in PATHS[path].keys() - {"parameters"}]


class OperationTest(ProgramTest):
    def admin(self, server: Server, *arguments: object, exit: int = 0) -> dict:
        return self.sortie("admin", *arguments, "--connect", server.http_address,
                           "--token", TOKEN, "--json", exit=exit).json()

    def serve_one_player(self, *arguments: object) -> tuple[Server, Process]:
        server = self.serve("--admin-token", TOKEN, *arguments)
        bots = self.start_bots(server, 1, "--name", AWKWARD_NAME)
        server.wait_for("players", 1)
        server.wait_for("ticks_total", server.metric("ticks_total") + 60)
        return server, bots

    def test_flags_outrank_variables_and_those_the_file(self) -> None:
        (self.folder / "etc").mkdir()
        (self.folder / "etc/server.toml").write_text(
            'players = 2\nmatches = 3\nrecord = "my réplays"\nlog-format = "json"\n'
            'allow = ["10.0.0.0/8", "127.0.0.0/8"]\nno_view_track = true\n'
            'token_key = "backend.key"', "utf-16")
        self.new_key("etc/backend.key")
        config = ("--config", "etc/server.toml")
        self.assertEqual(self.serve(*config).metric("seats"), 2 * 3)
        self.assertTrue((self.folder / "etc/my réplays").is_dir())
        self.environment["SORTIE_PLAYERS"] = "5"
        self.assertEqual(self.serve(*config).metric("seats"), 5 * 3)
        self.assertEqual(self.serve(*config, "--players", 7).metric("seats"), 7 * 3)

        self.environment["SORTIE_PLAYERS"] = "many"
        self.assert_refused("SORTIE_PLAYERS: --players must be a whole number", "serve")
        del self.environment["SORTIE_PLAYERS"]
        for text, cause in (("\nplayrs = 2", "s.toml:2: unknown key 'playrs'; did you mean"),
                            ("password = 1.50", "s.toml:1: 'password' must be text"),
                            ("players = 99", "s.toml:1: --players must be"),
                            ("agones = 'perhaps'", "s.toml:1: ")):
            (self.folder / "s.toml").write_text(text)
            self.assert_refused(cause, "serve", "--config", "s.toml")

    def test_the_variables_of_a_kubernetes_service_are_ignored_with_a_warning(self) -> None:
        self.environment["SORTIE_PORT"] = "tcp://127.0.0.1:7777"
        self.environment["SORTIE_HTTP_PORT"] = "udp://127.0.0.1:7780"
        (self.folder / "s.toml").write_text('port = 0\nlog_format = "json"\nduration = 0.1')
        lines = map(json.loads, self.sortie("serve", "--config", "s.toml").stderr.splitlines())
        warnings = " ".join(line["message"] for line in lines if line["level"] == "warning")
        self.assertRegex(warnings, "ignoring SORTIE_PORT.*ignoring SORTIE_HTTP_PORT")

    def test_in_the_file_hex_digits_are_a_key_only_where_a_key_is_taken(self) -> None:
        key = self.new_key("backend.key")
        (self.folder / "etc").mkdir()
        (self.folder / "etc/server.toml").write_text(f'token_key = "{key}"\nrecord = "{key}"')
        self.serve("--config", "etc/server.toml")
        self.assertTrue((self.folder / "etc" / key).is_dir())

    def test_no_admin_route_works_without_the_token(self) -> None:
        self.assertIn(("POST", "/admin/drain"), ROUTES)
        off, on = self.serve(), self.serve("--admin-token", TOKEN)
        for method, path in ROUTES:
            for given in ("", "Bearer ", TOKEN, f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}"):
                self.assertEqual(off.request(method, path, Authorization=given)[0], 403)
                self.assertEqual(on.request(method, path, Authorization=given)[0], 401)
        self.assertEqual(on.metric("draining"), 0)

    def test_blanks_round_the_token_are_no_part_of_it(self) -> None:
        server = self.serve("--admin-token", f" {TOKEN}\r")
        self.admin(server, "list")
        self.sortie("admin", "list", "--connect", server.http_address, "--token", f"{TOKEN} \r")
        self.assert_refused("one line", "serve", "--port", 0, "--admin-token", "two\nlines")

    def test_an_operator_lists_announces_changes_the_difficulty_and_kicks(self) -> None:
        key = self.new_key("server.key")
        server, bots = self.serve_one_player("--record", "replays", "--key", "server.key",
                                             "--bots", 1, "--log-format", "json")
        [match] = self.admin(server, "list")["matches"]
        self.assertEqual([player["name"] for player in match["players"]], [AWKWARD_NAME + " 1"])
        self.assertEqual(self.admin(server, "announce", "Tea at four")["told"], 1)
        self.assertIn("did you mean", self.admin(server, "difficulty", "hrad", exit=2)["error"])
        self.admin(server, "difficulty", "hard", "--match", match["match"])
        self.admin(server, "kick", match["players"][0]["session"])
        self.assertEqual(bots.exit, 1)
        server.wait_for("ticks_total", server.metric("ticks_total") + 2)
        self.admin(server, "drain")
        self.assertEqual(server.process.exit, 0)

        messages = [json.loads(line)["message"] for line in server.process.stderr.splitlines()]
        self.assertIn(f"an operator kicked '{AWKWARD_NAME} 1'", messages)
        result = self.sortie("replay", "verify", "replays", "--server-key", key,
                             "--json").json()["result"]
        self.assertEqual(json.loads(self.replays()[0].with_suffix(".result.json").read_text()),
                         result)
        self.assertEqual((result["difficulty"], result["difficulty_changed"], result["operator"]),
                         ("hard", True, True))

    def test_a_ban_outlasts_a_restart_until_it_is_lifted(self) -> None:
        server, bots = self.serve_one_player("--bans", "bans.json")
        self.assertEqual(self.admin(server, "ban", AWKWARD_NAME + " 1")["address"], "127.0.0.1")
        self.assertEqual(bots.exit, 1)
        server.process.stop(signal.SIGTERM)

        server = self.serve("--admin-token", TOKEN, "--bans", "bans.json")
        self.assertIn("banned", self.play("--connect", server.address).json()["failures"][0])
        self.admin(server, "unban", "127.0.0.1")
        self.assert_played(self.play("--connect", server.address))

    def test_a_ban_is_said_to_be_kept_only_if_it_was_written(self) -> None:
        server = self.serve("--admin-token", TOKEN, "--bans", "bans.json")
        (self.folder / "bans.json.tmp/in the way").mkdir(parents=True)
        self.assertFalse(self.admin(server, "ban", "--player-id", "ada")["kept"])
        shutil.rmtree(self.folder / "bans.json.tmp")
        wait_until(lambda: self.admin(server, "ban", "--player-id", "bo")["kept"])
        self.assertIn("ada", (self.folder / "bans.json").read_text())

    @unittest.skipUnless(can_unshare(), "this user may not make namespaces")
    def test_a_file_that_is_mounted_by_itself_is_refused_at_the_start(self) -> None:
        for flag in ("--bans", "--save"):
            (self.folder / "kept").touch()
            process = self.start_with_mount("kept", "kept", "serve", "--port", 0, flag, "kept")
            self.assertEqual(process.exit, 2)
            self.assertIn("mount its folder", process.stderr)

    def test_sigterm_drains_and_a_second_one_ends_the_grace(self) -> None:
        server, bots = self.serve_one_player("--grace", 600, "--record", "replays")
        server.process.process.send_signal(signal.SIGTERM)
        wait_until(lambda: server.request("GET", "/readyz")[0] == 503)
        self.assertEqual(server.request("GET", "/healthz")[0], 200)
        self.assertEqual(self.play("--connect", server.address).exit, 1)
        server.wait_for("ticks_total", server.metric("ticks_total") + 70)
        self.assertEqual(server.metric("players"), 1)

        self.assertEqual(server.process.stop(signal.SIGTERM), 0)
        self.assertEqual(bots.exit, 1)
        self.assertIn("shutting down", bots.stderr)
        self.sortie("replay", "verify", "replays")

    def test_qstat_lists_the_server_and_its_players(self) -> None:
        server, _ = self.serve_one_player("--name", "Night shift")
        listing = subprocess.run(["quakestat", "-a2s", server.address, "-P", "-R", "-raw", "|"],
                                 capture_output=True, check=True, text=True).stdout
        self.assertIn("|Night shift|foundry|4|1|", listing)
        self.assertIn("rules_version=", listing)
        # It mangles all but ASCII.
        self.assertRegex(listing, r'\n=Zo.+ "<b>\{\}%s 1\|')

    @unittest.skipUnless(shutil.which("promtool"), "'./dev test' fetches promtool")
    def test_promtool_passes_the_metrics_and_the_dashboard_finds_its_own(self) -> None:
        page = self.serve().request("GET", "/metrics")[1]
        subprocess.run(["promtool", "check", "metrics"], input=page, check=True, text=True)
        self.assertIn('sortie_tick_seconds_bucket{le="+Inf"}', page)
        dashboard = (ROOT / "tools/deploy/grafana-dashboard.json").read_text()
        for name in re.findall(r"\b(?:sortie|process)_\w+", dashboard):
            self.assertIn("\n" + name, page)

    def test_a_query_gets_no_more_than_it_sent_until_it_has_met_the_challenge(self) -> None:
        server = self.serve()
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as browser:
            browser.settimeout(60)
            browser.connect(("127.0.0.1", server.port))

            def ask(request: bytes) -> bytes:
                browser.send(b"\xff" * 4 + request)
                return browser.recv(2000)[4:]

            challenge = ask(b"TSource Engine Query\0")
            self.assertEqual((challenge[:1], len(challenge)), (b"A", 5))
            for short in (b"", b"U", b"W", b"TSource"):
                browser.send(b"\xff" * 4 + short)
            self.assertEqual(ask(b"W\xff\xff\xff\xff")[:1], b"A")
            self.assertEqual(ask(b"U\0\0\0\0")[:1], b"A")
            self.assertEqual(ask(b"U" + challenge[1:]), b"D\0")

    def test_threads_step_many_matches_while_bots_come_and_go(self) -> None:
        server = self.serve("--matches", 8, "--players", 2, "--threads", 4, "--record", "replays",
                            "--admin-token", TOKEN)
        bots = self.start("loadtest", "--connect", server.address, "--bots", 4, "--stage", "10:2",
                          "--stage", "10:3", "--churn", 2, "--link", "lan", "--link", "wifi",
                          "--report", "load.html", "--json")
        while bots.process.poll() is None:
            self.admin(server, "list")
            self.admin(server, "announce", "Still here")
            server.metric("ticks_total")
            server.process.process.send_signal(signal.SIGHUP)
        figures = self.assert_played(bots)
        self.assertEqual((figures["bots_connected"], figures["bots_dropped"]), (10, 0))
        self.assertGreater(figures["joins"], 10)
        self.assertEqual(server.process.stop(signal.SIGTERM), 0, server.process.stderr)
        self.assertGreaterEqual(len(self.replays()), 5)
        self.sortie("replay", "verify", "replays", "--jobs", 2)

        self.assertIn("<polyline", (self.folder / "load.html").read_text())
        (self.folder / "a.json").write_text(bots.stdout)
        merged = self.start("loadtest", "--merge", "a.json", "--merge", "a.json",
                            "--compare", "a.json", "--json").json()
        self.assertEqual((merged["bots_connected"], merged["rtt_ms_p99"]),
                         (20, figures["rtt_ms_p99"]))
        self.assertEqual({change["worse_percent"] or 0 for change in merged["comparison"]}, {0})

    def test_the_capacity_search_finds_the_last_seat(self) -> None:
        server = self.serve("--players", 3)
        found = self.start("loadtest", "--connect", server.address, "--find-capacity", "--bots", 1,
                           "--duration", 0.2, "--threshold", "snapshots>0", "--json").json()
        if found["limited_by"] == "generator":
            self.skipTest("the machine is too busy to tell")
        self.assertEqual((found["capacity_bots"], found["limited_by"]), (3, "server"))


if __name__ == "__main__":
    unittest.main()
