"""The components that send packets: the two kinds of ETM, and the DWT with the ITM."""

import abc
from typing import Dict

from .components import Component
from .target import TraceError

# These are the trace IDs that Orbuculum expects.
ITM_ID = 1
ETM_ID = 2


class Source(abc.ABC):
    snapshot_type = ""  # Its name in a snapshot.

    def __init__(self, unit: Component) -> None:
        self.unit = unit

    @abc.abstractmethod
    def start(self) -> None:
        """Trace everything.  The source must be stopped, and its way to the sink open."""

    @abc.abstractmethod
    def stop(self) -> None:
        """Stop tracing, and wait until the source has sent all that it holds."""

    @abc.abstractmethod
    def registers(self) -> Dict[str, int]:
        """Return the registers that a decoder needs, by their names in a snapshot."""


class Etm3(Source):
    """The ETM of a Cortex-M3, M4 or M23.  See chapter 3 of Arm IHI 0014."""

    snapshot_type = "ETM3.5"
    CR = 0x000
    TRIGGER = 0x008
    SR = 0x010
    TEEVR = 0x020
    TECR1 = 0x024
    FFLR = 0x02c
    IDR = 0x1e4
    CCER = 0x1e8
    TRACEIDR = 0x200
    CR_STALL = 1 << 7
    CR_PROGRAMMING = 1 << 10
    CR_PORT_ENABLE = 1 << 11
    SR_PROGRAMMING = 1 << 1
    EVENT_ALWAYS = 0x006f
    EVENT_NEVER = 0x406f
    TECR1_EXCLUDE = 1 << 24  # With no range chosen, nothing is excluded.
    STALL_FREE_BYTES = 8

    def __init__(self, unit: Component, stall: bool) -> None:
        super().__init__(unit)
        self.control = self.CR_PORT_ENABLE | (self.CR_STALL if stall else 0)

    def start(self) -> None:
        self.unit.write(self.CR, self.control | self.CR_PROGRAMMING)
        self.unit.write(self.TRACEIDR, ETM_ID)
        self.unit.write(self.TRIGGER, self.EVENT_NEVER)
        self.unit.write(self.TEEVR, self.EVENT_ALWAYS)
        self.unit.write(self.TECR1, self.TECR1_EXCLUDE)
        self.unit.write(self.FFLR, self.STALL_FREE_BYTES)
        self.unit.write(self.CR, self.control)
        self.unit.await_bit(self.SR, self.SR_PROGRAMMING, False, "start")

    def stop(self) -> None:
        self.unit.unlock()
        # A unit that is powered down takes only the bit that powers it up.
        self.unit.change(self.CR, clear_bits=1)
        self.unit.change(self.CR, set_bits=self.CR_PROGRAMMING)
        self.unit.await_bit(self.SR, self.SR_PROGRAMMING, True, "stop")

    def registers(self) -> Dict[str, int]:
        offsets = {"ETMCR": self.CR, "ETMIDR": self.IDR, "ETMCCER": self.CCER,
                   "ETMTRACEIDR": self.TRACEIDR}
        return {name: self.unit.read(offset) for name, offset in offsets.items()}


class Etm4(Source):
    """The ETM of a Cortex-M7, M33 or later.  See chapter 7 of Arm IHI 0064."""

    snapshot_type = "ETM4"
    PRGCTLR = 0x004
    STATR = 0x00c
    CONFIGR = 0x010
    EVENTCTL0R = 0x020
    EVENTCTL1R = 0x024
    STALLCTLR = 0x02c
    TSCTLR = 0x030
    SYNCPR = 0x034
    TRACEIDR = 0x040
    VICTLR = 0x080
    VIIECTLR = 0x084
    VISSCTLR = 0x088
    VIPCSSCTLR = 0x08c
    IDR8 = 0x180
    IDR0 = 0x1e0
    IDR3 = 0x1ec
    IDR4 = 0x1f0
    OSLAR = 0x300
    OSLSR = 0x304
    PDCR = 0x310
    STATR_IDLE = 1 << 0
    CONFIGR_PLAIN = 1  # This bit is always set.
    STALL_MOST = 1 << 8 | 0xc
    STALL_NO_OVERFLOW = 1 << 13
    SYNC_EVERY_KIB = 10
    VICTLR_EVERYTHING = 0x201
    IDR0_TIMESTAMPS = 0x1f << 24
    IDR3_FIXED_SYNC = 1 << 25
    IDR3_STALL = 1 << 26
    IDR3_NO_OVERFLOW = 1 << 31
    IDR4_ADDRESS_COMPARATORS = 0xf
    IDR4_CORE_COMPARATORS = 0xf << 12
    OSLSR_LOCKED = 1 << 1
    PDCR_POWER_UP = 1 << 3

    def __init__(self, unit: Component, stall: bool) -> None:
        super().__init__(unit)
        self.stall = stall

    def start(self) -> None:
        idr0, idr3, idr4 = map(self.unit.read, (self.IDR0, self.IDR3, self.IDR4))
        stall = self.STALL_MOST | (self.STALL_NO_OVERFLOW if idr3 & self.IDR3_NO_OVERFLOW else 0)
        # Each row has a register, its value, and whether this unit has it.
        for offset, value, exists in [
                (self.CONFIGR, self.CONFIGR_PLAIN, True),
                (self.EVENTCTL0R, 0, True),
                (self.EVENTCTL1R, 0, True),
                (self.STALLCTLR, stall if self.stall else 0, idr3 & self.IDR3_STALL),
                (self.TSCTLR, 0, idr0 & self.IDR0_TIMESTAMPS),
                (self.SYNCPR, self.SYNC_EVERY_KIB, not idr3 & self.IDR3_FIXED_SYNC),
                (self.TRACEIDR, ETM_ID, True),
                (self.VICTLR, self.VICTLR_EVERYTHING, True),
                (self.VIIECTLR, 0, idr4 & self.IDR4_ADDRESS_COMPARATORS),
                (self.VISSCTLR, 0, idr4 & self.IDR4_ADDRESS_COMPARATORS),
                (self.VIPCSSCTLR, 0, idr4 & self.IDR4_CORE_COMPARATORS)]:
            if exists:
                self.unit.write(offset, value)
        self.unit.write(self.PRGCTLR, 1)
        self.unit.await_bit(self.STATR, self.STATR_IDLE, False, "start")

    def stop(self) -> None:
        self.unit.unlock()
        self.unit.change(self.PDCR, set_bits=self.PDCR_POWER_UP)
        if self.unit.read(self.OSLSR) & self.OSLSR_LOCKED:
            self.unit.write(self.OSLAR, 0)
        self.unit.write(self.PRGCTLR, 0)
        self.unit.await_bit(self.STATR, self.STATR_IDLE, True, "stop")

    def registers(self) -> Dict[str, int]:
        offsets = {"TRCCONFIGR": self.CONFIGR, "TRCTRACEIDR": self.TRACEIDR,
                   **{f"TRCIDR{n}": self.IDR0 + 4 * n for n in range(3)},
                   **{f"TRCIDR{8 + n}": self.IDR8 + 4 * n for n in range(6)}}
        return {name: self.unit.read(offset) for name, offset in offsets.items()}


class PcSampler(Source):
    """The DWT, which samples the PC, and the ITM, which sends the samples."""

    snapshot_type = "ITM"
    ITM_TCR = 0xe80
    TCR_ENABLE = 1 << 0
    TCR_FORWARD_DWT = 1 << 3
    TCR_BUSY = 1 << 23
    TCR_ID_SHIFT = 16
    DWT_CTRL = 0x000
    CTRL_COUNT_CYCLES = 1 << 0
    CTRL_PERIOD = 0x3fe  # The fields POSTPRESET, POSTINIT and CYCTAP.
    CTRL_LONG_TAP = 1 << 9
    CTRL_SAMPLE = 1 << 12
    CTRL_CANNOT_SAMPLE = 1 << 27 | 1 << 25
    # A sample is five bytes of ten bits on SWO.  Let samples take half of the line.
    LINE_BITS_PER_SAMPLE = 2 * 5 * 10

    def __init__(self, itm: Component, dwt: Component, cycles_per_bit: int) -> None:
        super().__init__(itm)
        self.dwt = dwt
        if dwt.read(self.DWT_CTRL) & self.CTRL_CANNOT_SAMPLE:
            raise TraceError(f"the {dwt} cannot sample the PC")
        least = cycles_per_bit * self.LINE_BITS_PER_SAMPLE
        self.tap = 64 if least <= 16 * 64 else 1024
        self.n_taps = min(16, max(1, -(-least // self.tap)))

    def start(self) -> None:
        self.unit.write(self.ITM_TCR,
                        ITM_ID << self.TCR_ID_SHIFT | self.TCR_FORWARD_DWT | self.TCR_ENABLE)
        period = (self.n_taps - 1) << 1 | (self.CTRL_LONG_TAP if self.tap == 1024 else 0)
        self.dwt.change(self.DWT_CTRL, period | self.CTRL_COUNT_CYCLES, self.CTRL_PERIOD)
        self.dwt.change(self.DWT_CTRL, self.CTRL_SAMPLE)

    def stop(self) -> None:
        self.unit.unlock()
        self.dwt.unlock()
        self.dwt.change(self.DWT_CTRL, clear_bits=self.CTRL_SAMPLE)
        self.unit.change(self.ITM_TCR, clear_bits=self.TCR_ENABLE)
        self.unit.await_bit(self.ITM_TCR, self.TCR_BUSY, False, "stop")

    def registers(self) -> Dict[str, int]:
        return {"ITMTCR": self.unit.read(self.ITM_TCR)}
