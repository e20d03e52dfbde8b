"""Turn lines of input into the bytes of an ITM: "0xADDRESS" or "sleep" for a sample.

With the argument "busy", mix in every other kind of packet, with data that resembles samples.
"""

import random
import sys

OTHERS = [
    "000000000080", "70", "20", "c08117", "f07f", "9481828317", "b4818283848517", "08", "8c17",
    "0117", "0a1700", "fb17000100", "0317171717", "0e0f10", "0520", "4717020000", "8f15001500",
]


def main():
    rng = random.Random(1)
    for line in sys.stdin:
        while sys.argv[1:] == ["busy"] and rng.random() < 0.6:
            sys.stdout.buffer.write(bytes.fromhex(rng.choice(OTHERS)))
        sys.stdout.buffer.write(b"\x15\x00" if line.strip() == "sleep"
                                else b"\x17" + int(line, 16).to_bytes(4, "little"))


main()
