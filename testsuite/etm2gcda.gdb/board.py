"""A GDB server for a simulated board, on standard input and output.

    target remote | python3 board.py BOARD PREFIX [NAME=VALUE]...

The core runs no code.  When it is resumed, it replays the emulated trace PREFIX.etm through
the components of models.py, until that ends or a buffer halts it.  An access that real
hardware would not take is refused, and logged in refused.txt.  The options are:

    stops=N      also stop, as at a breakpoint, after every Nth part of the trace
    hold-last=1  stop before the branch that makes an MTB's last record
    skid=N       the bytes of trace that still come after a halt request
"""

import sys

import models

TARGET_XML = ('<target><architecture>arm</architecture>'
              '<feature name="org.gnu.gdb.arm.m-profile">'
              + "".join(f'<reg name="{name}" bitsize="32"/>'
                        for name in [*(f"r{n}" for n in range(13)), "sp", "lr", "pc", "xpsr"])
              + '</feature></target>')
# As OpenOCD's, it leaves the debug components out.
MEMORY_MAP = '<memory-map><memory type="ram" start="0" length="0x50000000"/></memory-map>'


def read_packet():
    while (mark := sys.stdin.buffer.read(1)) != b"$":
        if not mark:
            return None
    text = b""
    while (byte := sys.stdin.buffer.read(1)) not in (b"#", b""):
        text += byte
    sys.stdin.buffer.read(2)
    return text.decode("latin-1")


def answer(board, packet):
    if packet.startswith("qSupported"):
        return "PacketSize=4000;qXfer:features:read+;qXfer:memory-map:read+;QStartNoAckMode+"
    if packet.startswith("qXfer:"):
        return "l" + (TARGET_XML if "features" in packet else MEMORY_MAP)
    if packet == "?":
        return "S05"
    if packet == "g":
        values = [0] * 13 + [0x20001000, 0, board.pc, 1 << 24]
        return "".join(value.to_bytes(4, "little").hex() for value in values)
    if packet == "c":
        # OpenOCD reports a debug request as SIGINT.
        return "S02" if board.run() else "S05"
    if packet[0] == "m":
        address, size = (int(field, 16) for field in packet[1:].split(","))
        return board.read(address, size).hex()
    if packet[0] == "M":
        place, data = packet[1:].split(":")
        board.write(int(place.split(",")[0], 16), bytes.fromhex(data))
        return "OK"
    return "OK" if packet[0] in "HDZz" or packet == "QStartNoAckMode" else ""


def main():
    name, prefix, *options = sys.argv[1:]
    board = models.BOARDS[name](prefix, {key: int(value) for key, value in
                                         (option.split("=") for option in options)})
    ack = "+"
    while (packet := read_packet()) not in (None, "k"):
        try:
            reply = answer(board, packet)
        except models.BusFault:
            reply = "E01"
        except models.Refused as refusal:
            with open("refused.txt", "a") as log:
                print(refusal, file=log)
            reply = "S0b" if packet == "c" else "E02"
        sys.stdout.write(f"{ack}${reply}#{sum(reply.encode()) % 256:02x}")
        sys.stdout.flush()
        ack = "" if packet == "QStartNoAckMode" else ack


main()
