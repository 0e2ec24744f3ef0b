"""Installs the SDK outside the checkout, then builds and runs its examples as a studio would."""

import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import ProgramTest

RELEASED = Path(__file__).resolve().parents[1] / "golden/programs-1"
STRUCTS = {"sortie_options": "Native+Options", "sortie_input": "Controls",
           "sortie_status": "Status", "sortie_entity": "Entity",
           "sortie_projectile": "Projectile", "sortie_event": "GameEvent",
           "sortie_player": "Player", "sortie_slot": "Slot", "sortie_ability": "Ability",
           "sortie_effect": "Effect", "sortie_objective": "Objective",
           "sortie_button": "PackButton", "sortie_value": "Value", "sortie_triangle": "Triangle",
           "sortie_file": "Native+File", "sortie_host_options": "Native+HostOptions",
           "sortie_host_status": "HostStatus"}
ENUMS = {"State": "STATE", "Team": "TEAM", "Outcome": "OUTCOME", "EntityKind": "ENTITY",
         "AgentAction": "ACTION", "EventKind": "EVENT", "Buttons": "BUTTON", "Flags": "FLAG",
         "AssetKind": "ASSET", "JsonKind": "JSON", "ObjectiveState": "OBJECTIVE",
         "DatumType": "TYPE"}
# Only one thing can be hit here, and it neither moves, dies nor fights back.
FIRING_RANGE = {
    "pack.toml": """
        match = { player = "ranger", level = "range" }
        level.range.file = "range.obj"
        projectile.bullet.damage = 1
        weapon.rifle = { projectile = "bullet", spread = 0 }
        agent.ranger.weapons = ["rifle"]
        agent.dummy = { health.points = 1e6, body.speed = 0 }""",
    "range.markers.toml": """marker = [
        { kind = "player_spawn", position = [0, 0, 0] },
        { kind = "enemy", definition = "dummy", position = [5, 0, -5] }]""",
    "range.obj": "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n"}


class Installed(ProgramTest):
    @classmethod
    def setUpClass(cls) -> None:
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["cmake", "--install", os.environ["SORTIE_BUILD"], "--component", "sdk",
                        "--prefix", scratch / "first"], check=True, stdout=subprocess.DEVNULL)
        cls.prefix = (scratch / "first").rename(scratch / "moved")
        cls.library = next(cls.prefix.rglob("libsortie.so"))
        cls.header = (cls.prefix / "include/sortie/sortie.h").read_text()
        cls.share = cls.prefix / "share/sortie"

    def shell(self, command: str) -> str:
        libraries = self.library.parent
        done = subprocess.run(
            command, shell=True, cwd=self.folder, capture_output=True, text=True,
            env={**os.environ, "CMAKE_PREFIX_PATH": self.prefix, "LD_LIBRARY_PATH": libraries,
                 "PKG_CONFIG_PATH": libraries / "pkgconfig"})
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def take_example(self, language: str) -> None:
        shutil.copytree(self.share / "examples" / language, self.folder, dirs_exist_ok=True)
        for source in self.folder.glob("*.c*"):
            self.assertLess(len(source.read_text().splitlines()), 100)

    def check_scores_a_hit(self, program: str) -> None:
        (self.folder / "range").mkdir()
        for name, text in FIRING_RANGE.items():
            (self.folder / "range" / name).write_text(text)
        server = self.serve("--pack", "range", "--record", "replays")
        output = self.shell(f"{program} {server.address}")
        server.process.stop(signal.SIGINT)
        [replay] = self.replays()
        verdict = self.start("replay", "verify", replay, "--json").json()
        self.assertEqual(verdict["status"], "ok")
        events = self.sortie("replay", "events", replay, "--kind", "hits").stdout.splitlines()
        hit = json.loads(events[0])
        self.assertEqual(output, f"hit {hit['target']} in the {hit['zone']} with a bullet\n")

    def test_c_scores_a_hit(self) -> None:
        self.take_example("c")
        self.shell("cc -std=c11 -Wall -Wextra -Wpedantic -Werror first_hit.c "
                   "$(pkg-config --cflags --libs sortie) -lm -o first_hit")
        self.check_scores_a_hit("./first_hit")

    def test_c_builds_with_cmake_too(self) -> None:
        self.take_example("c")
        self.shell("cmake -G Ninja -B build && cmake --build build")
        self.assertIn("is not HOST:PORT", self.shell("! build/first_hit nowhere 2>&1"))

    def test_csharp_scores_a_hit(self) -> None:
        self.take_example("csharp")
        self.shell(f"mcs -warn:4 -warnaserror FirstHit.cs {self.share}/csharp/Sortie.cs")
        self.assertIn("is not HOST:PORT", self.shell("! mono FirstHit.exe nowhere 2>&1"))
        self.check_scores_a_hit("mono FirstHit.exe")

    def test_csharp_hosts_a_match_and_seeks_in_its_replay(self) -> None:
        self.take_example("csharp")
        self.shell(f"mcs -warn:4 -warnaserror Offline.cs {self.share}/csharp/Sortie.cs")
        self.assertCountEqual(
            self.shell("mono Offline.exe replays").splitlines(),
            ["Ada: hello", "pinged by Ada", "mode horde", "grenade x2 on gadget",
             "overdrive x1 on boost", "Ada is playing at 5 s"])

    def test_a_hosted_match_verifies_whatever_maths_the_engine_has(self) -> None:
        self.shell(f"cc -std=c11 -fno-builtin -rdynamic {Path(__file__).with_name('engine.c')} "
                   "$(pkg-config --cflags --libs sortie) -lm -o engine")
        for template in ("campaign", "salvage"):
            self.assertGreater(int(self.shell(f"./engine {template}")), 0, "they were replaced")
        replays = self.replays()
        self.assertEqual(len(replays), 2)
        for replay in replays:
            verdict = self.start("replay", "verify", replay, "--json").json()
            self.assertEqual(verdict["status"], "ok")
            self.assertGreater(verdict["ticks"], 3500)

    def test_cpp_steps_to_the_same_hash_as_the_program(self) -> None:
        self.take_example("cpp")
        self.check_steps_as_the_program_does()

    def check_steps_as_the_program_does(self) -> None:
        self.shell("cmake -G Ninja -B build && cmake --build build")
        stepped = dict(line.split() for line in self.shell("build/step_world").splitlines())
        simulated = self.start("sim", "--seed", 1, "--bots", 4, "--ticks", 3600, "--json").json()
        self.assertEqual(stepped["hash"], simulated["hash"])
        self.assertGreater(int(stepped["ticks_with_props_awake"]), 0)
        self.assertIn(" T sinf", self.shell("nm -D build/step_world"))

    def take_released(self, name: str) -> None:
        shutil.copytree(RELEASED / name, self.folder, dirs_exist_ok=True)

    def test_the_c_example_of_release_1_builds_unchanged_and_scores_a_hit(self) -> None:
        self.take_released("c")
        self.shell("cmake -G Ninja -B build && cmake --build build")
        self.check_scores_a_hit("build/first_hit")

    def test_the_csharp_example_of_release_1_builds_unchanged(self) -> None:
        self.take_released("csharp")
        self.shell(f"mcs -warn:4 -warnaserror FirstHit.cs {self.share}/csharp/Sortie.cs")
        self.assertIn("is not HOST:PORT", self.shell("! mono FirstHit.exe nowhere 2>&1"))

    def test_the_cpp_example_of_release_1_builds_unchanged_and_steps_alike(self) -> None:
        self.take_released("cpp")
        self.check_steps_as_the_program_does()

    def test_the_protocol_client_and_the_cpp_names_of_release_1_build_unchanged(self) -> None:
        self.take_released("protocol")
        ours = Path(__file__).with_name("released")
        shutil.copytree(ours, self.folder, dirs_exist_ok=True)
        shutil.copy(ours / "CMakeLists.txt.in", self.folder / "CMakeLists.txt")
        headers = (RELEASED / "headers.txt").read_text().split()
        (self.folder / "every_header.hpp").write_text(
            "".join(f'#include "{header}"\n' for header in headers))
        self.shell("cmake -G Ninja -B build && cmake --build build -j 1 && build/names")

    def test_the_library_exports_its_header_and_nothing_else(self) -> None:
        exported = self.shell(f"nm -D --defined-only --format=just-symbols {self.library}").split()
        self.assertIn("sortie_connect", exported)
        self.assertCountEqual(exported, self.functions())

    def functions(self) -> list[str]:
        return re.findall(r"^SORTIE_API .*?(sortie_\w+)\(", self.header, re.MULTILINE)

    def c_layout(self) -> dict[str, int]:
        """Every constant, every field's offset and every struct's size."""
        code = re.sub(r"/\*.*?\*/", "", self.header, flags=re.DOTALL)
        values = {name: name for name in re.findall(r"(SORTIE_\w+) =", code)}
        for struct in STRUCTS:
            body = re.search(rf"struct {struct} {{(.*?)}}", code, re.DOTALL)[1]
            values[struct] = f"sizeof({struct})"
            for field in re.findall(r"(\w+)(?:\[\d+\])?[,;]", body):
                values[f"{struct}.{field}"] = f"offsetof({struct}, {field})"
        prints = "".join(f'printf("{name} %d\\n", (int){value});' for name, value in values.items())
        (self.folder / "layout.c").write_text(
            "#include <stddef.h>\n#include <stdio.h>\n#include <sortie/sortie.h>\n"
            f"int main(void) {{ {prints} }}")
        return numbers(self.shell("cc layout.c $(pkg-config --cflags sortie) && ./a.out"))

    def test_nothing_that_was_released_has_moved(self) -> None:
        layout = self.c_layout()
        released = json.loads(Path(__file__).with_name("released_layout.json").read_text())
        self.assertEqual({name: layout.get(name) for name in released}, released)
        self.assertCountEqual(set(layout) - set(STRUCTS), released, "add the new ones to the file")

    def test_csharp_has_the_layout_of_the_header(self) -> None:
        source = Path(__file__).with_name("PrintLayout.cs")
        self.shell(f"mcs -out:layout.exe {source} {self.share}/csharp/Sortie.cs")
        pairs = [f"{ours}={theirs}" for ours, theirs in STRUCTS.items()]
        pairs += [f"SORTIE_{ours}={theirs}" for theirs, ours in ENUMS.items()]
        csharp = numbers(self.shell(f"mono layout.exe {' '.join(pairs)}"))
        c = {name: value for name, value in self.c_layout().items()
             if not re.match("SORTIE_(OK|ERROR|MAX)", name)}
        self.assertEqual(plain(csharp), plain(c))
        bindings = (self.share / "csharp/Sortie.cs").read_text()
        self.assertCountEqual(re.findall(r"extern \w+ (sortie_\w+)", bindings), self.functions())


def numbers(lines: str) -> dict[str, int]:
    return {name: int(value) for name, value in map(str.split, lines.splitlines())}


def plain(values: dict[str, int]) -> dict[str, int]:
    return {name.replace("_", "").lower(): value for name, value in values.items()}


if __name__ == "__main__":
    unittest.main()
