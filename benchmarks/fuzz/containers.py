"""Writes the containers that hold a sample's parts."""

import io
import struct
import zipfile
from collections.abc import Mapping
from typing import Any

_END, _FREE, _FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD


def zipped(parts: Mapping[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def compound_of_paths(streams: Mapping[str, bytes]) -> bytes:
    tree: dict[str, Any] = {}
    for path, data in streams.items():
        *storages, name = path.split("/")
        parent = tree
        for storage in storages:
            parent = parent.setdefault(storage, {})
        parent[name] = data
    return compound(tree)


def compound(tree: dict[str, Any]) -> bytes:
    """An OLE compound file of at most 64 KB. A dict is a storage, and bytes are a stream."""
    sectors, mini = bytearray(), bytearray()
    fat, mini_fat, entries = list[int](), list[int](), list[bytes]()

    def store(data: bytes, space: bytearray, table: list[int], size: int) -> int:
        start, count = len(table), -(-len(data) // size)
        space += data.ljust(count * size, b"\0")
        table += [*range(start + 1, start + count), _END][:count]
        return start if count else _END

    def add(children: dict[str, Any]) -> int:
        following = _FREE
        for name in sorted(children, key=lambda name: (len(name), name.upper()), reverse=True):
            content = children[name]
            if isinstance(content, dict):
                entry = _entry(name, 1, following, add(content), 0, 0)
            else:
                target = (mini, mini_fat, 64) if len(content) < 4096 else (sectors, fat, 512)
                entry = _entry(name, 2, following, _FREE, store(content, *target), len(content))
            entries.append(entry)
            following = len(entries)
        return following

    root = _entry("Root Entry", 5, _FREE, add(tree), store(bytes(mini), sectors, fat, 512), len(mini))
    directory = store(root + b"".join(entries), sectors, fat, 512)
    tables = -(-len(mini_fat) // 128)
    mini_table = store(_table(mini_fat, 128 * tables), sectors, fat, 512)
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16) + struct.pack("<5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<9I", 0, 1, directory, 0, 4096, mini_table, tables, _END, 0)
    return header + _table([len(fat)], 109) + sectors + _table([*fat, _FAT], 128)


def _entry(name: str, kind: int, sibling: int, child: int, start: int, size: int) -> bytes:
    wide = name.encode("utf-16-le") + b"\0\0"
    return struct.pack("<64sHBB3I36xIQ", wide, len(wide), kind, 1, _FREE, sibling, child, start, size)


def _table(numbers: list[int], length: int) -> bytes:
    return struct.pack(f"<{length}I", *numbers, *[_FREE] * (length - len(numbers)))
