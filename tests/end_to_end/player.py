"""A game client that follows docs/protocol.md, and shares no code with Sortie's own."""

import re
import struct
import time
from collections import defaultdict
from typing import Any, Callable

import reference_client as transport
from flat_tables import Fields, decode_union, encode_table, encode_union
from packed_bits import Layout, Reader, Writer, read_layouts
from program import PATIENCE, ROOT

WELCOME, DOWNLOAD, SNAPSHOT, NOTICES, STATUS, ANNOUNCEMENT = range(1, 7)
GAME_UPDATE, GAME_MESSAGE, CHAT = range(7, 10)
FETCH, READY, INPUTS, OWN_GAME_MESSAGE, SAY = range(1, 6)
PACK, LEVEL = range(2)
PLAYER_ENTRY = struct.Struct("<IHB???HIIIIffB")
PLAYER_FIELDS = ("seat", "present", "human", "autoplay", "loadout", "agent", "kills", "deaths",
                 "revives", "damage_dealt", "damage_taken")

PAGE = ROOT / "docs/protocol-fields.md"
LAYOUTS = read_layouts(PAGE)
RULES_VERSION = int(re.findall(r"rules version (\d+)", PAGE.read_text())[0])


def layouts_under(prefix: str) -> dict[str, Layout]:
    return {title.removeprefix(prefix): layout for title, layout in LAYOUTS.items()
            if title.startswith(prefix)}


class Refused(Exception):
    """With the Verdict's number."""


class Closed(Exception):
    """With the Close frame's reason."""


class Session(transport.Client):
    """Both channels. It sends too few reliable messages for loopback to lose one."""

    def __init__(self, port: int, server_key: bytes, password: str = "", token: str = "",
                 rules_version: int = RULES_VERSION) -> None:
        super().__init__(port, server_key)
        self.send(transport.JOIN, encode_table([rules_version, password, token, "Ada"]))
        if refusal := Fields(self.receive(transport.VERDICT)).number(0, "B"):
            self.socket.close()
            raise Refused(refusal)
        self.fragments_sent = 0
        self.next_fragment = 0
        self.waiting: dict[int, tuple[int, bytes]] = {}
        self.partial = b""

    def send_reliable(self, message: bytes) -> None:
        number = struct.pack("<H", self.fragments_sent)
        self.fragments_sent += 1
        self.send_packet(transport.frame(transport.LAST_FRAGMENT, number + message))

    def send_unreliable(self, message: bytes) -> None:
        self.send_packet(transport.frame(transport.UNRELIABLE, message))

    def messages(self) -> list[bytes]:
        """Those that the next packet brings."""
        reliable, unreliable = [], []
        for kind, contents in transport.frames(self.receive(transport.PACKET)):
            if kind == transport.CLOSE:
                raise Closed(contents[0])
            if kind == transport.UNRELIABLE:
                unreliable.append(contents)
            elif kind in (transport.FRAGMENT, transport.LAST_FRAGMENT):
                self.waiting[struct.unpack_from("<H", contents)[0]] = kind, contents[2:]
        while self.next_fragment in self.waiting:
            kind, data = self.waiting.pop(self.next_fragment)
            self.next_fragment += 1
            self.partial += data
            if kind == transport.LAST_FRAGMENT:
                reliable.append(self.partial)
                self.partial = b""
        self.send_packet(b"")
        return reliable + unreliable


class Player:
    """Plays one round. It predicts nothing, and takes its pace from the snapshots."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.controls: dict[str, Any] = {}
        self.downloads = {PACK: b"", LEVEL: b""}
        self.downloaded: set[int] = set()
        self.own = LAYOUTS["OwnState"].default
        self.view: dict[str, dict[int, dict]] = defaultdict(dict)  # By table, then by slot.
        self.notices: dict[str, list] = defaultdict(list)
        self.baselines: dict[tuple, dict] = {}  # By table, slot and frame.
        self.snapshots_read = [0]
        self.unreceived: list[dict] = []
        self.roster: dict[int, dict] = {}
        self.chat: list[tuple[int, str, str]] = []
        self.sequence = 0
        self.seat = None
        self.run_until(lambda: self.seat is not None)

    def run_until(self, done: Callable[[], Any]) -> None:
        handlers = {WELCOME: self.on_welcome, DOWNLOAD: self.on_download,
                    SNAPSHOT: self.on_snapshot, NOTICES: self.on_notices, STATUS: lambda _: None,
                    ANNOUNCEMENT: lambda _: None, GAME_UPDATE: self.on_game_update,
                    GAME_MESSAGE: lambda _: None, CHAT: self.on_chat}
        deadline = time.monotonic() + PATIENCE
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError(f"still not so after {PATIENCE} s")
            for message in self.session.messages():
                kind, body = decode_union(message)
                handlers[kind](body)

    def fetch(self, asset: int) -> bytes:
        self.session.send_reliable(encode_union(FETCH, [asset]))
        self.run_until(lambda: asset in self.downloaded)
        return self.downloads[asset]

    def enter(self) -> None:
        self.session.send_reliable(encode_union(READY, [self.round]))
        self.run_until(lambda: self.own["identity"]["entity"])

    def on_welcome(self, welcome: Fields) -> None:
        self.round, self.seat = welcome.number(0, "I"), welcome.number(1, "B")
        self.snapshot_interval = welcome.number(3, "B")
        self.digests = {PACK: welcome.bytes(4), LEVEL: welcome.bytes(5)}

    def on_download(self, download: Fields) -> None:
        asset = download.number(0, "B")
        self.downloads[asset] += download.bytes(1)
        if download.number(2, "B"):
            self.downloaded.add(asset)

    def say(self, text: str) -> None:
        self.session.send_reliable(encode_union(SAY, [text]))

    def on_chat(self, chat: Fields) -> None:
        self.chat.append((chat.number(0, "B"), chat.bytes(1).decode(), chat.bytes(2).decode()))

    def on_game_update(self, update: Fields) -> None:
        """Reads only the roster, which is all that a pack with no scripts has."""
        rest = update.bytes(0)
        while rest and rest[0] == 0:
            index, _, *fields, length = PLAYER_ENTRY.unpack_from(rest, 1)
            rest = rest[1 + PLAYER_ENTRY.size:]
            self.roster[index] = dict(zip(PLAYER_FIELDS, fields), name=rest[:length].decode())
            rest = rest[length:]

    def on_notices(self, notices: Fields) -> None:
        bits = Reader(notices.bytes(2))
        for name, layout in layouts_under("Notices: ").items():
            self.notices[name] += bits.list(layout)
        bits.finish()

    def on_snapshot(self, snapshot: Fields) -> None:
        number = snapshot.number(2, "I")
        if snapshot.number(1, "I") != self.round or number <= self.snapshots_read[-1]:
            return
        bits = Reader(snapshot.bytes(5))
        frame, rows_only = number - snapshot.number(8, "I"), snapshot.number(9, "B")

        def read_slot(table: str, slot: int, layout: Layout) -> dict:
            age = bits.number(2)
            base = self.baselines[table, slot, frame - age] if age else layout.default
            value = self.baselines[table, slot, frame] = bits.delta(layout, base)
            return value

        if not rows_only:
            self.own = read_slot("", 0, LAYOUTS["OwnState"])
        for table, layout in layouts_under("View: ").items():
            slot = -1
            for _ in range(bits.number(0)):
                slot += 1 + bits.number(0)
                self.view[table][slot] = read_slot(table, slot, layout)
                if self.view[table][slot]["generation"] == 0:
                    del self.view[table][slot]
        bits.finish()
        self.snapshots_read.append(number)
        if not rows_only:
            self.send_inputs(tick=snapshot.number(0, "q"), received=snapshot.number(4, "I"))

    def send_inputs(self, tick: int, received: int) -> None:
        layout = LAYOUTS["Input"]
        for _ in range(self.snapshot_interval):
            self.sequence += 1
            self.unreceived.append(
                {**layout.default, **self.controls, "sequence": self.sequence, "view_tick": tick})
        self.unreceived = [item for item in self.unreceived[-48:] if item["sequence"] > received]
        bits = Writer()
        bits.list(layout, self.unreceived)
        newest = self.snapshots_read[-1]
        earlier = sum(1 << i for i in range(32) if newest - 1 - i in self.snapshots_read[1:])
        self.session.send_unreliable(
            encode_union(INPUTS, [self.round, newest, earlier, bits.bytes()]))
