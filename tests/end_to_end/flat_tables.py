"""As much of FlatBuffers as the schemas' messages need. Fields go by their place in the table."""

import struct

import flatbuffers
from flatbuffers.table import Table


class Fields:
    def __init__(self, data: bytes, offset_at: int = 0) -> None:
        self.table = Table(data, offset_at + struct.unpack_from("<I", data, offset_at)[0])

    def offset(self, field: int) -> int:
        return self.table.Offset(4 + 2 * field)

    def number(self, field: int, code: str) -> int:
        """`code` is the struct module's."""
        at = self.offset(field)
        return struct.unpack_from("<" + code, self.table.Bytes, self.table.Pos + at)[0] if at else 0

    def bytes(self, field: int) -> bytes:
        return self.table.String(self.table.Pos + self.offset(field))


def add_table(builder: flatbuffers.Builder, fields: list) -> int:
    """Each field is a 32-bit number, bytes, a text, or None to leave it out."""
    offsets = {place: builder.CreateString(field) for place, field in enumerate(fields)
               if isinstance(field, (bytes, str))}
    builder.StartObject(len(fields))
    for place, field in enumerate(fields):
        if place in offsets:
            builder.PrependUOffsetTRelativeSlot(place, offsets[place], 0)
        elif field is not None:
            builder.PrependUint32Slot(place, field, 0)
    return builder.EndObject()


def encode_table(fields: list) -> bytes:
    builder = flatbuffers.Builder(0)
    builder.Finish(add_table(builder, fields))
    return bytes(builder.Output())


def encode_union(kind: int, fields: list) -> bytes:
    """A root table whose one field is a union."""
    builder = flatbuffers.Builder(0)
    body = add_table(builder, fields)
    builder.StartObject(2)
    builder.PrependUint8Slot(0, kind, 0)
    builder.PrependUOffsetTRelativeSlot(1, body, 0)
    builder.Finish(builder.EndObject())
    return bytes(builder.Output())


def decode_union(data: bytes) -> tuple[int, Fields]:
    root = Fields(data)
    return root.number(0, "B"), Fields(data, root.table.Pos + root.offset(1))
