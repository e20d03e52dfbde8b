"""The buffers that store frames on the chip: the old ETB, and the trace memory controller."""

import abc
import enum
from typing import Optional, Tuple

from .components import Component
from .links import CrossTrigger
from .target import WORD_SIZE, TraceError

# Both kinds have these registers.
DEPTH = 0x004  # The size of the RAM, in words.
STATUS = 0x00c
READ_DATA = 0x010
CONTROL = 0x020
FFSR = 0x300
FFCR = 0x304
STATUS_FULL = 1 << 0
FFCR_FORMAT = 3
FFCR_FLUSH = 1 << 6
FFCR_STOP_AFTER_FLUSH = 1 << 12

FRAME_WORDS = 4
# Four full syncs tell etm2gcda that trace is missing.
BARRIER = b"\xff\xff\xff\x7f" * FRAME_WORDS
# This share of a buffer is kept for the trace that comes between FULL and the halt.
RESERVE_SHARE = 4


class Loss(enum.Enum):
    """Which part of the trace since the former drain a buffer lacks."""

    NONE = enum.auto()
    OLDEST = enum.auto()  # A ring has overwritten it.
    NEWEST = enum.auto()  # A FIFO was full.  The ETM then marks its own overflow.


class Buffer(abc.ABC):
    """Memory that trace fills while the core runs.  It is handled while the core is halted."""

    snapshot_format = ""  # The name of its data's format in a snapshot.
    can_halt = False  # It can halt the core before it overflows.

    def __init__(self, unit: Component) -> None:
        self.unit = unit

    @abc.abstractmethod
    def start(self) -> None:
        """Empty the buffer, and take trace."""

    @abc.abstractmethod
    def drain(self, is_last: bool) -> Tuple[bytes, Loss]:
        """Return the trace since the former call, and what is missing from it.

        Unless IS_LAST, the buffer then takes more.
        """

    @abc.abstractmethod
    def restart(self) -> bytes:
        """Take trace afresh after a drain that was cut short.  Return a mark for the gap."""

    @abc.abstractmethod
    def halt_when_full(self, is_wanted: bool) -> None:
        """Have a full buffer halt the core, or stop that.  It needs CAN_HALT."""

    @abc.abstractmethod
    def has_halted_core(self) -> bool:
        """Return whether the buffer asks for a halt."""


class FrameBuffer(Buffer):
    """A buffer of frames.  Only a cross trigger lets it halt the core."""

    snapshot_format = "coresight"

    def __init__(self, unit: Component, trigger: Optional[CrossTrigger]) -> None:
        super().__init__(unit)
        self.trigger = trigger
        self.can_halt = trigger is not None
        self.depth = unit.read(DEPTH)
        if self.depth < RESERVE_SHARE * FRAME_WORDS:
            raise TraceError(f"the {unit} has no RAM; check that the vendor's trace clock is on")
        self.reserve = self.depth // RESERVE_SHARE if trigger else 0

    @abc.abstractmethod
    def empty(self) -> Tuple[bytes, Loss]:
        """Stop the buffer, and return what it holds and what it has lost."""

    def flush(self) -> None:
        """Have all trace that is on its way stored, and the formatter stop."""
        self.unit.change(FFCR, FFCR_STOP_AFTER_FLUSH)
        self.unit.change(FFCR, FFCR_FLUSH)
        self.unit.await_bit(FFCR, FFCR_FLUSH, False, "flush")

    def read_word(self) -> bytes:
        """Take one word.  A longer read would go on to the next register."""
        return self.unit.read(READ_DATA).to_bytes(WORD_SIZE, "little")

    def drain(self, is_last: bool) -> Tuple[bytes, Loss]:
        data, loss = self.empty()
        if not is_last:
            self.start()
        if self.trigger:
            self.trigger.acknowledge()
        return (BARRIER + data if loss == Loss.OLDEST else data), loss

    def restart(self) -> bytes:
        self.start()
        return BARRIER

    def halt_when_full(self, is_wanted: bool) -> None:
        assert self.trigger
        if is_wanted:
            self.trigger.connect()
        else:
            self.trigger.disconnect()

    def has_halted_core(self) -> bool:
        return self.trigger is not None and self.trigger.has_fired()


class Etb(FrameBuffer):
    """The ETB of Arm DDI 0314, which is always a ring.

    FULL rises when the write pointer wraps.  So writing starts after the reserve, and
    what comes between FULL and the halt overwrites nothing.
    """

    READ_POINTER = 0x014
    WRITE_POINTER = 0x018
    TRIGGER_COUNT = 0x01c
    WRITE_DATA = 0x024
    FFSR_STOPPED = 1 << 1
    # This word is put at the end of the reserve.  No frame has it, as it would name the
    # reserved ID 0x7f.  If it is gone, the pointer has gone all the way round.
    CANARY = 0xffffffff

    def start(self) -> None:
        self.unit.unlock()
        self.unit.write(CONTROL, 0)
        self.unit.await_bit(FFSR, self.FFSR_STOPPED, True, "stop")
        if self.reserve:
            self.unit.write(self.WRITE_POINTER, self.reserve - 1)
            self.unit.write(self.WRITE_DATA, self.CANARY)
        self.unit.write(self.WRITE_POINTER, self.reserve)
        self.unit.write(self.TRIGGER_COUNT, 0)
        self.unit.write(FFCR, FFCR_FORMAT)
        self.unit.write(CONTROL, 1)

    def has_canary(self) -> bool:
        self.unit.write(self.READ_POINTER, self.reserve - 1)
        return self.unit.read(READ_DATA) == self.CANARY

    def empty(self) -> Tuple[bytes, Loss]:
        self.flush()
        self.unit.write(CONTROL, 0)
        self.unit.await_bit(FFSR, self.FFSR_STOPPED, True, "stop")
        end = self.unit.read(self.WRITE_POINTER)
        has_lost = bool(self.unit.read(STATUS) & STATUS_FULL) and not (
            self.reserve and self.has_canary())
        self.unit.write(self.READ_POINTER, end if has_lost else self.reserve)
        n_words = self.depth if has_lost else (end - self.reserve) % self.depth
        data = b"".join(self.read_word() for _ in range(n_words))
        return data, Loss.OLDEST if has_lost else Loss.NONE


class Tmc(FrameBuffer):
    """The trace memory controller of Arm DDI 0461, built as an ETF or an ETB.

    With a cross trigger it is a FIFO, whose FULL rises at a watermark.  Without one it is
    a ring, which keeps the latest trace.
    """

    MODE = 0x028
    WATERMARK = 0x034
    MODE_RING = 0
    MODE_SOFTWARE_FIFO = 1
    MODE_HARDWARE_FIFO = 2
    STATUS_READY = 1 << 2
    NO_DATA = b"\xff" * WORD_SIZE

    def enable(self, mode: int) -> None:
        self.unit.unlock()
        self.unit.write(CONTROL, 0)
        self.unit.await_bit(STATUS, self.STATUS_READY, True, "stop")
        self.unit.write(self.MODE, mode)
        self.unit.write(self.WATERMARK, self.reserve)
        self.unit.write(FFCR, FFCR_FORMAT)
        self.unit.write(CONTROL, 1)

    def start(self) -> None:
        self.enable(self.MODE_SOFTWARE_FIFO if self.trigger else self.MODE_RING)

    def pass_through(self) -> None:
        """Let trace go on to a TPIU."""
        self.enable(self.MODE_HARDWARE_FIFO)

    def read_all(self) -> bytes:
        data = bytearray()
        for _ in range(self.depth + 1):
            word = self.read_word()
            if word == self.NO_DATA:
                break
            data += word
        return bytes(data)

    def empty(self) -> Tuple[bytes, Loss]:
        # A FIFO that is full holds the flush back, so it is read first.
        data = self.read_all() if self.trigger else b""
        loss = Loss.NEWEST if len(data) >= WORD_SIZE * self.depth else Loss.NONE
        self.flush()
        data += self.read_all() if self.trigger else b""
        self.unit.await_bit(STATUS, self.STATUS_READY, True, "stop")
        if not self.trigger and self.unit.read(STATUS) & STATUS_FULL:
            loss = Loss.OLDEST
        data += self.read_all()
        # Once it is disabled, it no longer knows where its trace ends.
        self.unit.write(CONTROL, 0)
        return data, loss
