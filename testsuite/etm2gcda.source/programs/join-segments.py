# join-segments.py INPUT OUTPUT: give a 32-bit ELF file the program header that
# armlink would: one segment, at the address of the first, over all of them.
import struct
import sys

data = bytearray(open(sys.argv[1], "rb").read())
(table,) = struct.unpack_from("<I", data, 28)
(count,) = struct.unpack_from("<H", data, 44)
headers = [struct.unpack_from("<8I", data, table + 32 * i) for i in range(count)]
loads = sorted((h for h in headers if h[0] == 1 and h[4]), key=lambda h: h[1])
size = loads[-1][1] + loads[-1][4] - loads[0][1]
struct.pack_into("<8I", data, table, *loads[0][:4], size, size, 7, 8)
struct.pack_into("<H", data, 44, 1)
open(sys.argv[2], "wb").write(data)
