"""Turn create_gcov's AutoFDO version 1 into version 2, from stdin to stdout.

The two differ only in how strings are stored.  Empty input gives an empty
profile.
"""

import struct
import sys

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
        names.append(data[offset + 4 : end].rstrip(b"\0"))
        offset = end
    return names, data[offset:]


def main() -> None:
    data = sys.stdin.buffer.read()
    names, rest = [b""], words(FUNCTIONS, 0, 0, MODULES, 0, 0)
    if data:
        names, rest = split_version_1(data)
        if len(names) < 2:
            sys.exit("create_gcov wrote an empty profile")
    table = b"".join(words(len(name) + 1) + name + b"\0" for name in names)
    head = words(MAGIC, 2, 0, NAMES, 0, len(names))
    sys.stdout.buffer.write(head + table + rest)


if __name__ == "__main__":
    main()
