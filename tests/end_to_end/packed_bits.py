"""The packed bits of docs/protocol.md, with the layouts that docs/protocol-fields.md gives."""

import struct
from pathlib import Path
from typing import Any, NamedTuple


class Layout(NamedTuple):
    """A record's value is a dict of its fields' values."""

    type: str
    default: Any
    fields: dict[str, "Layout"]


def read_layouts(page: Path) -> dict[str, Layout]:
    """By the titles of the page's sections, in its order."""
    sections = {}
    for line in page.read_text().splitlines():
        if line.startswith("## "):
            section = sections[line[3:]] = Layout("record", {}, {})
        elif line.startswith("| `"):
            path, kind, default = (cell.strip(" `") for cell in line.split("|")[1:4])
            kind = "id" if line.endswith("| An entity's id |") else kind
            *parents, name = path.split(".")
            record = section
            for parent in parents:
                record = record.fields[parent]
            value = {"record": dict, "list": list}[kind]() if not default else (
                float(default) if kind == "f32" else int(default))
            record.fields[name] = Layout(kind, value, {})
            if record.type == "record":
                record.default[name] = value
    return sections


def order_of(width: int) -> int:
    return 6 if width in (16, 32) else 2


class Reader:
    def __init__(self, data: bytes) -> None:
        self.rest = int.from_bytes(data, "little")
        self.left = 8 * len(data)

    def bits(self, count: int) -> int:
        if count > self.left:
            raise ValueError("the bits are cut short")
        self.left -= count
        self.rest, value = divmod(self.rest, 1 << count)
        return value

    def number(self, order: int) -> int:
        length = order
        while self.bits(1):
            length += 1
        return self.bits(order) if length == order else 1 << (length - 1) | self.bits(length - 1)

    def delta(self, layout: Layout, base: Any) -> Any:
        if not self.bits(1):
            return base
        if layout.type == "record":
            return {name: self.delta(field, base[name]) for name, field in layout.fields.items()}
        if layout.type == "list":
            item = layout.fields["item"]
            return [self.delta(item, base[i] if i < len(base) else item.default)
                    for i in range(self.number(0))]
        if layout.type == "id":
            slot = self.delta(Layout("u32", 0, {}), base >> 14)
            return slot << 14 | self.delta(Layout("u64", 0, {}), base % (1 << 14))
        if layout.type == "bool":
            return 1 - base
        if layout.type == "f32":
            return struct.unpack("<f", struct.pack("<I", self.bits(32)))[0]
        width = int(layout.type[1:])
        size, down = divmod(self.number(order_of(width)) + 2, 2)
        least = -(1 << (width - 1)) if layout.type[0] == "i" else 0
        return (base + (-size if down else size) - least) % (1 << width) + least

    def list(self, layout: Layout) -> list:
        items = [layout.default]
        for _ in range(self.number(0)):
            items.append(self.delta(layout, items[-1]))
        return items[1:]

    def finish(self) -> None:
        if self.left >= 8 or self.rest:
            raise ValueError("bits are left over")


class Writer:
    def __init__(self) -> None:
        self.value = 0
        self.size = 0

    def bits(self, value: int, count: int) -> None:
        self.value |= value % (1 << count) << self.size
        self.size += count

    def number(self, value: int, order: int) -> None:
        extra = max(value.bit_length() - order, 0)
        self.bits((1 << extra) - 1, extra + 1)
        self.bits(value, value.bit_length() - 1 if extra else order)

    def delta(self, layout: Layout, base: Any, value: Any) -> None:
        self.bits(value != base, 1)
        if value == base or layout.type == "bool":
            return
        if layout.type == "record":
            for name, field in layout.fields.items():
                self.delta(field, base[name], value[name])
        elif layout.type == "f32":
            self.bits(struct.unpack("<I", struct.pack("<f", value))[0], 32)
        else:
            width = int(layout.type[1:])
            up, down = (value - base) % (1 << width), (base - value) % (1 << width)
            self.number(2 * up - 2 if up <= down else 2 * down - 1, order_of(width))

    def list(self, layout: Layout, items: list) -> None:
        self.number(len(items), 0)
        for base, item in zip([layout.default, *items], items):
            self.delta(layout, base, item)

    def bytes(self) -> bytes:
        return self.value.to_bytes((self.size + 7) // 8, "little")
