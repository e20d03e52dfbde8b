"""GDB commands that capture a Cortex-M's trace for etm2gcda.

    (gdb) source etm2gcda-gdb.py
    (gdb) help etm2gcda

This file is all that knows of GDB.  The package beside it drives the hardware.
"""

import contextlib
import os
import signal
import sys
from typing import Callable, Iterator, List, Optional, Tuple

import gdb

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.dirname(os.path.realpath(os.path.expanduser(__file__))))

from etm2gcda_gdb import components, options  # noqa: E402
from etm2gcda_gdb.session import Session  # noqa: E402
from etm2gcda_gdb.target import Target, TraceError  # noqa: E402


class GdbTarget(Target):
    """The core that GDB is connected to."""

    def read_bytes(self, address: int, size: int) -> bytes:
        try:
            return bytes(gdb.selected_inferior().read_memory(address, size))
        except gdb.error as error:
            raise TraceError(f"cannot read 0x{address:08x}: {error}") from None

    def write_bytes(self, address: int, data: bytes) -> None:
        try:
            gdb.selected_inferior().write_memory(address, data)
        except gdb.error as error:
            raise TraceError(f"cannot write 0x{address:08x}: {error}") from None

    def pc(self) -> int:
        return gdb.newest_frame().pc()

    def evaluate(self, expression: str) -> Tuple[int, Optional[int]]:
        try:
            value = gdb.parse_and_eval(expression)
            if value.type.strip_typedefs().code == gdb.TYPE_CODE_ARRAY:
                return int(value.address), value.type.sizeof
            return int(value) & 0xffffffff, None
        except gdb.error as error:
            raise TraceError(f"{expression}: {error}") from None


@contextlib.contextmanager
def setting(name: str, value: bool) -> Iterator[None]:
    """Give one of GDB's on/off settings VALUE for a while, if this GDB has it."""
    try:
        former = gdb.parameter(name)
    except RuntimeError:
        yield
        return
    gdb.execute(f"set {name} {'on' if value else 'off'}")
    try:
        yield
    finally:
        gdb.execute(f"set {name} {'on' if former else 'off'}")


def shielded(action: Callable[[], None]) -> bool:
    """Do ACTION with Ctrl-C put off, and return whether it was pressed.

    A word that is read from a buffer is gone from it, so a drain must not be cut.
    Windows cannot put signals off; there the session reports the loss.
    """
    if sys.platform == "win32":
        action()
        return False
    former = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        action()
        was_pressed = signal.SIGINT in signal.sigpending()
        if was_pressed:
            signal.sigwait({signal.SIGINT})
        return was_pressed
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, former)


def resume() -> bool:
    """Let the core run until it stops, and return whether that is at a breakpoint."""
    events: List[gdb.StopEvent] = []
    handler = events.append
    gdb.events.stop.connect(handler)
    try:
        with setting("suppress-cli-notifications", True):
            gdb.execute("continue", to_string=True)
    finally:
        gdb.events.stop.disconnect(handler)
    if not events:
        raise TraceError("the program has ended, and its last trace is out of reach; "
                         "put a breakpoint before its end")
    # If a full buffer halts the core at a breakpoint, GDB would step over that.
    pc = gdb.newest_frame().pc()
    return isinstance(events[-1], gdb.BreakpointEvent) or any(
        location.address == pc
        for point in gdb.breakpoints()
        if point.enabled and not point.condition and not point.ignore_count
        for location in getattr(point, "locations", []))


class Commands:
    """The actions of the commands, and the capture that they share."""

    def __init__(self) -> None:
        self.target = GdbTarget()
        self.session: Optional[Session] = None

    def started(self) -> Session:
        if not self.session:
            raise TraceError('no capture has been started; use "etm2gcda start"')
        return self.session

    def find(self, words: List[str]) -> None:
        chip = components.discover(self.target, options.parse_find(self.target, words))
        print(chip.core)
        for component in chip.components:
            print(f"  {component}")

    def start(self, words: List[str]) -> None:
        wanted = options.parse_start(self.target, words)
        self.session = None
        session = Session(self.target, wanted)
        print(session.start())
        self.session = session

    def run(self, words: List[str]) -> None:
        options.parse_run(words)
        session = self.started()
        with session.halting_when_full(), setting("pagination", False):
            while not resume() and session.is_halted_by_buffer():
                if shielded(session.drain):
                    break
        gdb.execute("frame")

    def save(self, words: List[str]) -> None:
        folder, data = options.parse_save(words)
        session = self.started()
        shielded(lambda: print(session.save(folder, data)))


class Subcommand(gdb.Command):
    def __init__(self, name: str, action: Callable[[List[str]], None]) -> None:
        self.__doc__ = options.PARSERS[name].format_help().strip()
        super().__init__(f"etm2gcda {name}", gdb.COMMAND_USER, gdb.COMPLETE_FILENAME)
        self.action = action

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.dont_repeat()
        try:
            # A GDB server's memory map leaves the debug components out.
            with setting("mem inaccessible-by-default", False):
                self.action(gdb.string_to_argv(argument))
        except (TraceError, gdb.error) as error:
            raise gdb.GdbError(f"etm2gcda: {error}") from None


class Prefix(gdb.Command):
    """Capture a Cortex-M's trace for etm2gcda.
Use "start" while the core is halted, then "run" to a breakpoint, then "save"."""

    def __init__(self) -> None:
        super().__init__("etm2gcda", gdb.COMMAND_USER, gdb.COMPLETE_COMMAND, True)
        commands = Commands()
        for action in commands.find, commands.start, commands.run, commands.save:
            Subcommand(action.__name__, action)


Prefix()
