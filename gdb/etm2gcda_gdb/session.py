"""One capture: choose the components, start them in order, and gather the trace."""

import contextlib
from typing import Iterator, Optional

from . import links
from .buffers import Buffer, Etb, Loss, Tmc
from .components import Component, Kind, discover
from .mtb import Mtb
from .options import Wanted
from .snapshot import Snapshot
from .sources import Etm3, Etm4, PcSampler, Source
from .target import Target, TraceError

BUFFER_KINDS = (Kind.ETF, Kind.TMC_ETB, Kind.ETB)
CORE_REGION = range(0xe0000000, 0xe0044000)  # The core's own components lie here.
NOT_FOUND = ("no {} was found; turn on the vendor's trace clock, and give its ROM table "
             "with --rom or the component with --component")


class Session:
    """Making one only chooses the components.  They are first written by start()."""

    def __init__(self, target: Target, wanted: Wanted) -> None:
        self.wanted = wanted
        self.chip = discover(target, wanted.search)
        self.source: Optional[Source] = None  # An MTB has none.
        self.buffer: Optional[Buffer] = None  # Trace that leaves the chip has none.
        self.tpiu: Optional[Component] = None
        self.data = bytearray()
        self.n_losses = 0  # The number of drains that found trace missing.
        self.has_ended = False

        source = wanted.source or ("mtb" if wanted.ring else "etm")
        self.to = wanted.to or ("swo" if source == "samples" else "buffer")
        self.divisor = links.swo_divisor(wanted.clock, wanted.baud) if self.to == "swo" else 1
        self.funnel_inputs = {self.chip.at(address, Kind.FUNNEL): inputs
                              for address, inputs in wanted.funnels}
        if source == "mtb":
            self.buffer = self.choose_mtb()
        else:
            self.source = self.choose_sampler() if source == "samples" else self.choose_etm()
            if self.to == "buffer":
                self.buffer = self.choose_buffer()
            else:
                self.tpiu = self.choose_sink("TPIU", Kind.TPIU)
        self.snapshot = Snapshot(
            self.chip.core, self.source.snapshot_type if self.source else "MTB", {},
            self.buffer.snapshot_format if self.buffer else "probe")

    def of_core(self, name: str, *kinds: Kind) -> Component:
        """Return the component of KINDS that belongs to the core which GDB controls."""
        found = self.chip.all_of(*kinds)
        found = [unit for unit in found if unit.address in CORE_REGION] or found
        if len(found) > 1:
            raise TraceError(f"it is not clear which {name} is this core's: "
                             + ", ".join(map(str, found)))
        if not found:
            raise TraceError(NOT_FOUND.format(name))
        return found[0]

    def choose_sink(self, name: str, *kinds: Kind) -> Component:
        if self.wanted.sink:
            return self.chip.at(self.wanted.sink, *kinds)
        found = self.chip.all_of(*kinds)
        if len(found) > 1:
            raise TraceError("choose with --sink among " + ", ".join(map(str, found)))
        if not found:
            has_pins = self.chip.all_of(Kind.TPIU)
            raise TraceError(NOT_FOUND.format(name)
                             + ("; or use --to swo or --to port" if has_pins else ""))
        return found[0]

    def choose_etm(self) -> Source:
        if self.chip.all_of(Kind.MTB) and not self.chip.all_of(Kind.ETM3, Kind.ETM4):
            raise TraceError("this core has an MTB and no ETM; give the MTB some RAM with --ring")
        unit = self.of_core("ETM", Kind.ETM3, Kind.ETM4)
        stall = self.wanted.stall
        return Etm3(unit, stall) if unit.kind == Kind.ETM3 else Etm4(unit, stall)

    def choose_sampler(self) -> Source:
        return PcSampler(self.of_core("ITM", Kind.ITM), self.of_core("DWT", Kind.DWT),
                         self.divisor)

    def choose_mtb(self) -> Buffer:
        unit = self.of_core("MTB", Kind.MTB)
        if self.to != "buffer" or not self.wanted.ring:
            raise TraceError("an MTB writes only to RAM; give it some with --ring")
        return Mtb(unit, self.wanted.ring)

    def choose_buffer(self) -> Buffer:
        unit = self.choose_sink("ETB or ETF", *BUFFER_KINDS)
        full, halt = self.wanted.full_input, self.wanted.halt_output
        trigger = None
        if full:
            halt = halt or (self.of_core("CTI", Kind.CTI).address, 0)
            trigger = links.CrossTrigger(self.chip.at(full[0], Kind.CTI), full[1],
                                         self.chip.at(halt[0], Kind.CTI), halt[1])
        return Etb(unit, trigger) if unit.kind == Kind.ETB else Tmc(unit, trigger)

    def open_way(self) -> None:
        """Open the way from the source to the sink, from the sink backwards."""
        if self.buffer:
            self.buffer.start()
        elif self.tpiu and self.to == "swo":
            links.open_swo(self.tpiu, self.divisor, not isinstance(self.source, PcSampler))
        elif self.tpiu:
            links.open_port(self.tpiu, self.wanted.width)
        for unit in self.chip.all_of(Kind.ETF) if self.to == "port" else []:
            Tmc(unit, None).pass_through()
        for unit in self.chip.all_of(Kind.FUNNEL) if self.source else []:
            links.open_funnel(unit, self.funnel_inputs.get(unit))

    def start(self) -> str:
        """Begin tracing, and return a message that says how."""
        if self.source:
            self.source.stop()
        self.open_way()
        if not self.source:
            assert self.buffer
            return f"Tracing with the {self.buffer.unit}."
        self.source.start()
        self.snapshot.registers = self.source.registers()
        sink = self.buffer.unit if self.buffer else self.tpiu
        message = f"Tracing with the {self.source.unit} to the {sink}."
        if isinstance(self.source, PcSampler):
            message += f"  The PC is sampled every {self.source.tap * self.source.n_taps} cycles."
        return message

    def drain(self, is_last: bool = False) -> None:
        assert self.buffer
        try:
            data, loss = self.buffer.drain(is_last)
        except (TraceError, KeyboardInterrupt):
            self.n_losses += 1
            self.data += self.buffer.restart()
            raise
        self.data += data
        self.n_losses += loss != Loss.NONE

    @contextlib.contextmanager
    def halting_when_full(self) -> Iterator[None]:
        """Have the buffer halt the core when it fills, if it can.  It starts out empty."""
        if self.has_ended:
            raise TraceError('the capture has ended; begin another with "etm2gcda start"')
        if not self.buffer or not self.buffer.can_halt:
            yield
            return
        self.drain()
        self.buffer.halt_when_full(True)
        try:
            yield
        finally:
            # If the target is gone, the error that says so is on its way.
            with contextlib.suppress(TraceError):
                self.buffer.halt_when_full(False)

    def is_halted_by_buffer(self) -> bool:
        return self.buffer is not None and self.buffer.has_halted_core()

    def end(self) -> None:
        """Stop the source, and take the last trace.  Without a target, keep what there is."""
        if self.has_ended:
            return
        self.has_ended = True
        try:
            if self.source:
                self.source.stop()
            if self.buffer:
                self.drain(is_last=True)
        except TraceError as error:
            self.n_losses += self.buffer is not None
            raise TraceError(f"{error}; save again to keep the {len(self.data)} bytes that were "
                             f"drained before") from None

    def save(self, folder: str, probe_file: Optional[str]) -> str:
        """End the capture and write it in FOLDER.  Return a message that says how whole it is."""
        if self.buffer and probe_file:
            raise TraceError("--data is only for trace that went to SWO or the port")
        if not self.buffer and not probe_file:
            raise TraceError("the trace went to the probe; give its file with --data")
        self.end()
        if probe_file:
            try:
                with open(probe_file, "rb") as recorded:
                    self.data = bytearray(recorded.read())
            except OSError as error:
                raise TraceError(f"{probe_file}: {error.strerror}") from None
        if not self.data:
            raise TraceError("no trace has come; check that the program ran after "
                             '"etm2gcda start", without a reset, and the vendor\'s trace clock')
        self.snapshot.write(folder, bytes(self.data))

        message = f"Saved {len(self.data)} bytes of trace in {folder}"
        if not self.buffer:
            return f"{message}."
        if not self.n_losses:
            return f"{message}: the whole run."
        remedy = ('resume only with "etm2gcda run"' if self.buffer.can_halt else
                  "give --full-input if the buffer can halt the core, or else use --to port")
        return (f"{message}.  THE CAPTURE IS PARTIAL: the buffer could not keep all of the run, "
                f"so code that ran may be reported as not run.  For a whole run, {remedy}.")
