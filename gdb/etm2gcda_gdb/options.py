"""The arguments of the commands."""

import argparse
import dataclasses
import os
from typing import List, NoReturn, Optional, Tuple

from .target import Target, TraceError


@dataclasses.dataclass
class Search:
    """Where to look for components, beside the core's own ROM tables."""

    tables: List[int]
    components: List[int]


@dataclasses.dataclass
class Wanted:
    """What "start" was asked for.  None leaves a choice to the script."""

    search: Search
    source: Optional[str]  # "etm", "mtb" or "samples".
    to: Optional[str]  # "buffer", "swo" or "port".
    sink: Optional[int]  # The address of the buffer or the TPIU.
    ring: Optional[Tuple[int, int]]  # The address and the size of an MTB's RAM.
    clock: Optional[int]  # The core's and the TPIU's clock, in Hz.
    baud: int
    width: int  # The number of data pins of a trace port.
    stall: bool  # The core should wait for the ETM, so that no trace is lost.
    funnels: List[Tuple[int, int]]  # A funnel's address, and the mask of its inputs.
    full_input: Optional[Tuple[int, int]]  # A CTI's address, and the buffer's input.
    halt_output: Optional[Tuple[int, int]]  # A CTI's address, and the core's output.


class Parser(argparse.ArgumentParser):
    """A parser that does not end GDB, and whose help starts with a sentence."""

    def __init__(self, name: str, summary: str) -> None:
        super().__init__(prog=f"etm2gcda {name}", add_help=False, allow_abbrev=False)
        self.summary = summary

    def error(self, message: str) -> NoReturn:
        raise TraceError(f'{message}; see "help {self.prog}"')

    def format_help(self) -> str:
        return f"{self.summary}\n{super().format_help()}"


def _add_search(parser: Parser) -> Parser:
    parser.add_argument("--rom", action="append", default=[], metavar="ADDRESS",
                        help="also read this ROM table, such as the vendor's")
    parser.add_argument("--component", action="append", default=[], metavar="ADDRESS",
                        help="also identify the component here, which no table lists")
    return parser


def _start_parser() -> Parser:
    parser = _add_search(Parser("start", "Set up trace, and begin a capture."))
    add = parser.add_argument
    add("--source", choices=["etm", "mtb", "samples"],
        help="what to trace with (default: the MTB if --ring is given, else the ETM)")
    add("--to", choices=["buffer", "swo", "port"],
        help="where the trace goes (default: a buffer on the chip; for samples, SWO)")
    add("--sink", metavar="ADDRESS", help="the buffer or TPIU to use, if there are several")
    add("--ring", metavar="ARRAY|ADDRESS:SIZE", help="RAM that the MTB may overwrite")
    add("--clock", metavar="HZ", help="the clock of the core and the TPIU, for SWO")
    add("--baud", default="2000000", help="the speed of SWO (default: %(default)s)")
    add("--width", type=int, choices=[1, 2, 4], default=4,
        help="the data pins of the port (default: %(default)s)")
    add("--no-stall", action="store_true", help="lose trace rather than slow the core down")
    add("--funnel", action="append", default=[], metavar="ADDRESS:MASK",
        help="the inputs to enable in a funnel (default: all)")
    add("--full-input", metavar="CTI:N",
        help="the CTI input that the buffer's FULL signal drives; it lets \"run\" drain")
    add("--halt-output", metavar="CTI:N",
        help="the CTI output that halts the core (default: 0 of the core's CTI)")
    return parser


def _save_parser() -> Parser:
    parser = Parser("save", "End the capture, and write it as a folder for etm2gcda.")
    parser.add_argument("folder")
    parser.add_argument("--data", metavar="FILE",
                        help="what the probe recorded, if the trace went to SWO or the port")
    return parser


PARSERS = {
    "find": _add_search(Parser("find", "List the trace components of the chip.")),
    "start": _start_parser(),
    "run": Parser("run", "Continue to a breakpoint, draining the buffer whenever it fills."),
    "save": _save_parser(),
}


def _number(target: Target, text: str) -> int:
    return target.evaluate(text)[0]


def _pair(target: Target, text: str) -> Tuple[int, int]:
    """Evaluate "FIRST:SECOND", or an array as its address and size."""
    first, colon, second = text.rpartition(":")
    if colon and not first.endswith(":"):
        return _number(target, first), _number(target, second)
    address, size = target.evaluate(text)
    if size is None:
        raise TraceError(f"{text}: give two numbers with a colon between them")
    return address, size


def _search(target: Target, given: argparse.Namespace) -> Search:
    return Search([_number(target, text) for text in given.rom],
                  [_number(target, text) for text in given.component])


def parse_find(target: Target, words: List[str]) -> Search:
    return _search(target, PARSERS["find"].parse_args(words))


def parse_start(target: Target, words: List[str]) -> Wanted:
    given = PARSERS["start"].parse_args(words)
    wanted = Wanted(
        search=_search(target, given), source=given.source, to=given.to,
        sink=given.sink and _number(target, given.sink),
        ring=given.ring and _pair(target, given.ring),
        clock=given.clock and _number(target, given.clock),
        baud=_number(target, given.baud), width=given.width, stall=not given.no_stall,
        funnels=[_pair(target, text) for text in given.funnel],
        full_input=given.full_input and _pair(target, given.full_input),
        halt_output=given.halt_output and _pair(target, given.halt_output))
    # A component that an option names need not be in a table.
    wanted.search.components += [
        pair[0] for pair in [*wanted.funnels, wanted.full_input, wanted.halt_output] if pair]
    if wanted.sink:
        wanted.search.components.append(wanted.sink)
    return wanted


def parse_run(words: List[str]) -> None:
    PARSERS["run"].parse_args(words)


def parse_save(words: List[str]) -> Tuple[str, Optional[str]]:
    """Return the folder, and the probe's file or None."""
    given = PARSERS["save"].parse_args(words)
    return os.path.expanduser(given.folder), given.data and os.path.expanduser(given.data)
