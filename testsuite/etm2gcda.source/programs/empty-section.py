# empty-section.py INPUT ADDRESS OUTPUT: make the section at ADDRESS in a 32-bit
# ELF file what IAR makes of RAM code: writable, not executable, without bytes,
# and in no segment.
import struct
import sys

NOBITS, WRITE_AND_ALLOC = 8, 3
data = bytearray(open(sys.argv[1], "rb").read())
address = int(sys.argv[2], 0)
segments, sections = struct.unpack_from("<2I", data, 28)
n_segments, _, n_sections = struct.unpack_from("<3H", data, 44)
for at in range(segments, segments + 32 * n_segments, 32):
    if struct.unpack_from("<I", data, at + 8)[0] == address:
        data[at : at + 32] = bytes(32)
for at in range(sections, sections + 40 * n_sections, 40):
    if struct.unpack_from("<I", data, at + 12)[0] == address:
        struct.pack_into("<2I", data, at + 4, NOBITS, WRITE_AND_ALLOC)
open(sys.argv[3], "wb").write(data)
