"""A Sortie client that follows docs/transport.md and shares no code with it.

Its Noise is dissononce's. It signs its own join token, as a backend would,
joins a server on loopback, sends one reliable message, and succeeds if the
server sends the same message back.

Usage: reference_client.py PORT SERVER_KEY SIGNING_SEED PASSWORD
"""

import base64
import socket
import struct
import sys
import time
from typing import Iterator

import flatbuffers
from cryptography.hazmat.primitives.asymmetric import ed25519
from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

HELLO, COOKIE, REPLY, JOIN, VERDICT, PACKET = range(1, 7)
UNRELIABLE, FRAGMENT, LAST_FRAGMENT, CHALLENGE, ECHO, CLOSE = range(1, 7)
RULES_VERSION = 7
FRAGMENT_BYTES = 1164


def make_token(seed: bytes, player: str, match: str, loadout: str) -> str:
    claims = struct.pack("<Bq", 1, int(time.time()) + 600)
    for text in (player.encode(), match.encode(), loadout.encode()):
        claims += bytes([len(text)]) + text
    signer = ed25519.Ed25519PrivateKey.from_private_bytes(seed)
    token = claims + signer.sign(b"sortie token" + claims)
    return base64.urlsafe_b64encode(token).decode().rstrip("=")


def x25519_form(public_key: bytes) -> bytes:
    prime = 2**255 - 19
    y = int.from_bytes(public_key, "little") % 2**255
    return ((1 + y) * pow(1 - y, -1, prime) % prime).to_bytes(32, "little")


def encode_join(password: str, token: str, name: str) -> bytes:
    builder = flatbuffers.Builder(0)
    texts = [builder.CreateString(text) for text in (password, token, name)]
    builder.StartObject(7)
    builder.PrependUint32Slot(0, RULES_VERSION, 0)
    for slot, text in enumerate(texts, start=1):
        builder.PrependUOffsetTRelativeSlot(slot, text, 0)
    builder.Finish(builder.EndObject())
    return bytes(builder.Output())


def refusal_in(verdict: bytes) -> int:
    root = struct.unpack_from("<I", verdict)[0]
    table = flatbuffers.table.Table(verdict, root)
    return int(table.GetSlot(4, 0, flatbuffers.number_types.Uint8Flags))


def frame(kind: int, contents: bytes) -> bytes:
    return struct.pack("<H", kind << 12 | len(contents)) + contents


def frames(body: bytes) -> Iterator[tuple[int, bytes]]:
    rest = body[7:]
    while rest:
        kind, length = divmod(struct.unpack_from("<H", rest)[0], 1 << 12)
        yield kind, rest[2:2 + length]
        rest = rest[2 + length:]


class Client:
    """It never resends, since loopback loses nothing."""

    def __init__(self, port: int, server_key: bytes) -> None:
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.settimeout(20)
        self.socket.connect(("127.0.0.1", port))
        self.counter = 0
        self.seen = {0}

        protocol = NoiseProtocolFactory().get_noise_protocol(
            "Noise_NX_25519_ChaChaPoly_SHA256")
        noise = protocol.create_handshakestate()
        noise.initialize(protocol.pattern, True, b"sortie handshake")
        ephemeral = bytearray()
        noise.write_message(b"", ephemeral)

        hello = bytes([HELLO]) + b"SORTIE" + ephemeral
        self.socket.send(hello.ljust(128, b"\0"))
        cookie = self.expect(COOKIE)[33:49]
        self.socket.send((hello + cookie).ljust(128, b"\0"))
        payload = bytearray()
        self.sending, self.receiving = noise.read_message(
            self.expect(REPLY)[1:], payload)
        if noise.rs.data != x25519_form(server_key):
            sys.exit("the server's key is not the pinned one")
        self.session = bytes(payload[:4])

    def expect(self, kind: int) -> bytes:
        datagram = self.socket.recv(1200)
        if datagram[0] != kind:
            sys.exit(f"expected a datagram of type {kind}, not {datagram[0]}")
        return datagram

    def send(self, kind: int, body: bytes) -> None:
        header = struct.pack("<B4sI", kind, self.session, self.counter)
        self.sending.set_nonce(self.counter)
        self.socket.send(header + self.sending.encrypt_with_ad(header, body))
        self.counter += 1

    def receive(self, kind: int) -> bytes:
        datagram = self.expect(kind)
        counter = struct.unpack_from("<I", datagram, 5)[0]
        self.receiving.set_nonce(counter)
        body = self.receiving.decrypt_with_ad(datagram[:9], datagram[9:])
        self.seen.add(counter)
        return bytes(body)

    def send_packet(self, contents: bytes) -> None:
        latest = max(self.seen)
        earlier = sum(1 << i for i in range(32) if latest - 1 - i in self.seen)
        acks = struct.pack("<HIB", latest % 65536, earlier, 0)
        self.send(PACKET, acks + contents)

    def send_first_message(self, message: bytes) -> None:
        for number, start in enumerate(range(0, len(message), FRAGMENT_BYTES)):
            end = start + FRAGMENT_BYTES
            kind = FRAGMENT if end < len(message) else LAST_FRAGMENT
            contents = struct.pack("<H", number) + message[start:end]
            self.send_packet(frame(kind, contents))

    def receive_first_message(self) -> bytes:
        message = b""
        while True:
            for kind, contents in frames(self.receive(PACKET)):
                if kind in (FRAGMENT, LAST_FRAGMENT):
                    message += contents[2:]
                if kind == LAST_FRAGMENT:
                    return message


def main(port: str, server_key: str, seed: str, password: str) -> None:
    client = Client(int(port), bytes.fromhex(server_key))
    token = make_token(bytes.fromhex(seed), "ada", "m1", "rifle")
    client.send(JOIN, encode_join(password, token, "Ada"))
    if refusal := refusal_in(client.receive(VERDICT)):
        sys.exit(f"refused with number {refusal}")

    message = bytes(range(256)) * 12
    client.send_first_message(message)
    if client.receive_first_message() != message:
        sys.exit("the message came back changed")
    client.send_packet(b"")
    client.send_packet(frame(CLOSE, bytes([1])))


if __name__ == "__main__":
    main(*sys.argv[1:])
