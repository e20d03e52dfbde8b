"""AutoFDO files of version 2 for the controls, made without our own writer.

Versions 1 and 2 differ only in how strings are stored.
"""

import struct

MAGIC = 0x67636461
NAMES, FUNCTIONS, MODULES = 0xAA000000, 0xAC000000, 0xAE000000
# The header's three words, and the tag and length of the names.
NAME_COUNT_OFFSET = 20


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def split_version_1(data: bytes) -> tuple[list[bytes], bytes]:
    """Return the names, and all that follows them."""
    (count,) = struct.unpack_from("<I", data, NAME_COUNT_OFFSET)
    offset = NAME_COUNT_OFFSET + 4
    names = []
    for _ in range(count):
        (length,) = struct.unpack_from("<I", data, offset)
        end = offset + 4 + 4 * length
        names.append(data[offset + 4:end].rstrip(b"\0"))
        offset = end
    return names, data[offset:]


def join_version_2(names: list[bytes], rest: bytes) -> bytes:
    table = b"".join(words(len(name) + 1) + name + b"\0" for name in names)
    return words(MAGIC, 2, 0, NAMES, 0, len(names)) + table + rest


def empty_profile() -> bytes:
    return join_version_2([b""], words(FUNCTIONS, 0, 0, MODULES, 0, 0))
