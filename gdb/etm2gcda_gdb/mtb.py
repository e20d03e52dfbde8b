"""The Micro Trace Buffer, which is both the source and the buffer."""

import struct
from typing import Tuple

from .buffers import Buffer, Loss
from .components import Component
from .target import TraceError

POSITION = 0x0
MASTER = 0x4
FLOW = 0x8
BASE = 0xc
POSITION_WRAP = 1 << 2
POINTER = 0xfffffff8
MASTER_ENABLE = 1 << 31
MASTER_HALT_REQUEST = 1 << 9
MASTER_MASK = 0x1f
FLOW_HALT = 1 << 1

RECORD = struct.Struct("<II")
FLAG = 1  # In a record's source it marks an exception; in its destination, a start.
# The core may make a few more records before a halt request stops it.
RESERVE = 8 * RECORD.size
SMALLEST_RING = 2 * RESERVE


class Mtb(Buffer):
    """An MTB whose records are saved oldest first.

    The MTB does not show the code before its first record or after its last.  But the
    core was halted at both ends, so two records are added that say where, in the form
    that the MTB itself gives to a debugger's write of the PC.
    """

    snapshot_format = "source_data"
    can_halt = True

    def __init__(self, unit: Component, ring: Tuple[int, int]) -> None:
        super().__init__(unit)
        self.address, self.size = ring
        if self.size < SMALLEST_RING or self.size & (self.size - 1) or self.address % self.size:
            raise TraceError(f"the ring of {self.size} bytes at 0x{self.address:08x} must have a "
                             f"size that is a power of two, {SMALLEST_RING} or more, and be "
                             f"aligned to that size")
        self.pointer = 0  # The value of POSITION for the ring's start.
        self.opening = b""  # The record for the start, until a drain has taken it.

    def halt_record(self, is_start: bool) -> bytes:
        pc = self.unit.target.pc()
        return RECORD.pack(pc | FLAG, pc | (FLAG if is_start else 0))

    def start(self) -> None:
        self.unit.unlock()
        self.unit.change(MASTER, clear_bits=MASTER_ENABLE | MASTER_HALT_REQUEST)
        # The pointer has only as many bits as the MTB's RAM needs.
        self.unit.write(POSITION, POINTER)
        reach = (self.unit.read(POSITION) & POINTER) + RECORD.size
        base = self.unit.read(BASE)
        # An LPC800 does not implement BASE.
        if self.size > reach or base and not 0 <= self.address - base <= reach - self.size:
            raise TraceError(f"the {self.unit} can write only to the {reach} bytes at "
                             f"0x{base:08x}; put the ring there")
        self.pointer = self.address % reach
        self.unit.write(POSITION, self.pointer)
        self.unit.write(FLOW, 0)
        mask = self.size.bit_length() - 5
        self.unit.change(MASTER, MASTER_ENABLE | mask, MASTER_MASK)
        if self.unit.read(MASTER) & (MASTER_ENABLE | MASTER_MASK) != MASTER_ENABLE | mask:
            raise TraceError(f"the {self.unit} did not start with a ring of {self.size} bytes")
        self.opening = self.halt_record(is_start=True)

    def drain(self, is_last: bool) -> Tuple[bytes, Loss]:
        was_enabled = self.unit.read(MASTER) & MASTER_ENABLE
        position = self.unit.read(POSITION)
        used = (position & POINTER) % self.size
        has_wrapped = bool(position & POSITION_WRAP)
        size = self.size if has_wrapped else used
        ring = self.unit.target.read_bytes(self.address, size) if size else b""
        data = bytearray(ring[used:] + ring[:used])
        if data:
            # Unless the ring has wrapped, its first record follows on from the halt.
            source, destination = RECORD.unpack_from(data)
            RECORD.pack_into(data, 0, source, destination & ~FLAG | has_wrapped)
        data[:0], self.opening = b"" if has_wrapped else self.opening, b""

        self.unit.write(POSITION, self.pointer)
        self.unit.change(MASTER,
                         clear_bits=MASTER_HALT_REQUEST | (MASTER_ENABLE if is_last else 0))
        if not was_enabled:
            # The program, or a reset, has turned the MTB off.
            return bytes(data), Loss.NEWEST
        if is_last:
            data += self.halt_record(is_start=False)
        return bytes(data), Loss.OLDEST if has_wrapped else Loss.NONE

    def restart(self) -> bytes:
        self.start()
        return b""

    def halt_when_full(self, is_wanted: bool) -> None:
        self.unit.write(FLOW, self.pointer + self.size - RESERVE | FLOW_HALT if is_wanted else 0)
        self.unit.change(MASTER, clear_bits=MASTER_HALT_REQUEST)

    def has_halted_core(self) -> bool:
        return bool(self.unit.read(MASTER) & MASTER_HALT_REQUEST)
