"""The components between a source and the pins or a buffer, and those that halt the core."""

from typing import Optional

from .components import DEVID, Component
from .target import TraceError

FUNNEL_CONTROL = 0x000
FUNNEL_INPUTS = 0xff

TPIU_SUPPORTED_WIDTHS = 0x000
TPIU_WIDTH = 0x004
TPIU_PRESCALER = 0x010
TPIU_PROTOCOL = 0x0f0
TPIU_FFCR = 0x304
PROTOCOL_PARALLEL = 0
PROTOCOL_UART = 2
FFCR_BARE = 0x100
FFCR_FRAMES = 0x102
DEVID_HAS_UART = 1 << 11
PRESCALER_LIMIT = 1 << 13
# A UART keeps in step if the two ends' speeds differ by no more than this share.
BAUD_TOLERANCE = 0.03


def open_funnel(funnel: Component, inputs: Optional[int]) -> None:
    """Enable the mask of INPUTS, or all that FUNNEL has."""
    funnel.unlock()
    if inputs is None:
        inputs = (1 << (funnel.read(DEVID) & 0xf)) - 1
    funnel.change(FUNNEL_CONTROL, inputs & FUNNEL_INPUTS, FUNNEL_INPUTS)


def swo_divisor(clock: Optional[int], baud: int) -> int:
    """Return how many cycles of CLOCK a bit takes at BAUD."""
    if not clock:
        raise TraceError("SWO needs --clock, the core's clock in Hz")
    divisor = round(clock / baud) if baud else 0
    if not 1 <= divisor <= PRESCALER_LIMIT or abs(clock / divisor - baud) > BAUD_TOLERANCE * baud:
        raise TraceError(f"a clock of {clock} Hz cannot make {baud} baud; "
                         f"give a --baud that divides it")
    return divisor


def open_swo(tpiu: Component, divisor: int, is_framed: bool) -> None:
    if not tpiu.read(DEVID) & DEVID_HAS_UART:
        raise TraceError(f"the {tpiu} has no SWO; use --to port")
    tpiu.unlock()
    tpiu.write(TPIU_WIDTH, 1)
    tpiu.write(TPIU_PRESCALER, divisor - 1)
    tpiu.write(TPIU_PROTOCOL, PROTOCOL_UART)
    tpiu.write(TPIU_FFCR, FFCR_FRAMES if is_framed else FFCR_BARE)


def open_port(tpiu: Component, width: int) -> None:
    if not tpiu.read(TPIU_SUPPORTED_WIDTHS) >> (width - 1) & 1:
        raise TraceError(f"the {tpiu} has no port of {width} pins; try another --width")
    tpiu.unlock()
    tpiu.write(TPIU_WIDTH, 1 << (width - 1))
    if tpiu.read(DEVID) & DEVID_HAS_UART:
        tpiu.write(TPIU_PROTOCOL, PROTOCOL_PARALLEL)
    tpiu.write(TPIU_FFCR, FFCR_FRAMES)


class CrossTrigger:
    """A channel from a buffer's FULL signal, at one CTI, to the core's debug request."""

    CONTROL = 0x000
    ACKNOWLEDGE = 0x010
    INPUT_CHANNELS = 0x020
    OUTPUT_CHANNELS = 0x0a0
    OUTPUT_STATUS = 0x134
    GATE = 0x140
    CHANNEL = 1 << 2  # Debuggers take channels 0 and 1 to halt and restart several cores.

    def __init__(self, source: Component, n_input: int, sink: Component, n_output: int) -> None:
        for cti, number in (source, n_input), (sink, n_output):
            if number >= cti.read(DEVID) >> 8 & 0xff:
                raise TraceError(f"the {cti} has no trigger {number}")
        self.source, self.n_input, self.sink, self.n_output = source, n_input, sink, n_output

    def connect(self) -> None:
        for cti in self.source, self.sink:
            cti.unlock()
            cti.change(self.GATE, self.CHANNEL)
            cti.write(self.CONTROL, 1)
        self.source.change(self.INPUT_CHANNELS + 4 * self.n_input, self.CHANNEL)
        self.sink.change(self.OUTPUT_CHANNELS + 4 * self.n_output, self.CHANNEL)

    def disconnect(self) -> None:
        self.source.change(self.INPUT_CHANNELS + 4 * self.n_input, clear_bits=self.CHANNEL)
        self.sink.change(self.OUTPUT_CHANNELS + 4 * self.n_output, clear_bits=self.CHANNEL)
        self.acknowledge()

    def has_fired(self) -> bool:
        return bool(self.sink.read(self.OUTPUT_STATUS) >> self.n_output & 1)

    def acknowledge(self) -> None:
        """Take the debug request back, which the core needs before it can run."""
        self.sink.unlock()
        self.sink.write(self.ACKNOWLEDGE, 1 << self.n_output)
