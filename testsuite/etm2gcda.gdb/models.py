"""Models of the CoreSight components of some boards, for board.py.

Each takes only the registers and the order of writes that its manual allows, and raises
Refused for any other.  A change of state shows only after its status has been polled twice.
"""

import struct

LAR_KEY = 0xc5acce55
NO_DATA = 0xffffffff


class Refused(Exception):
    pass


class BusFault(Exception):
    pass


class Unit:
    """A component that can be identified, and that takes no write."""

    writable = ()

    def __init__(self, part, devtype=0, devarch=0, devid=0, id_class=9, designer=0x43b):
        self.regs = {0xfcc: devtype, 0xfbc: devarch, 0xfc8: devid, 0xfd0: designer >> 8}
        pidr = part | (designer & 0x7f) << 12 | 1 << 19
        for n in range(4):
            self.regs[0xfe0 + 4 * n] = pidr >> 8 * n & 0xff
            self.regs[0xff0 + 4 * n] = (0xb105000d | id_class << 12) >> 8 * n & 0xff
        self.locked = True
        self.written = set()
        self.polls_due = 0

    def need(self, condition, rule):
        if not condition:
            raise Refused(f"{type(self).__name__}: {rule}")

    def settle(self):
        """Count a poll, and return whether the latest change of state is complete."""
        self.polls_due = max(0, self.polls_due - 1)
        return self.polls_due == 0

    def load(self, offset):
        return self.regs.get(offset, 0)

    def store(self, offset, value):
        self.regs[offset] = value

    def read(self, offset):
        return 1 | self.locked << 1 if offset == 0xfb4 else self.load(offset)

    def write(self, offset, value):
        self.need(self.writable, "a write to a component that is not for trace")
        if offset == 0xfb0:
            self.locked = value != LAR_KEY
            return
        self.need(not self.locked, "a write while it is locked")
        self.need(offset in self.writable, f"a write to the reserved offset {offset:#x}")
        self.store(offset, value)
        self.written.add(offset)


class Table(Unit):
    def __init__(self, address, entries):
        super().__init__(0x4c4, id_class=1)
        # The first entry is one that is not present.
        self.regs[0] = 0xfff03002
        for n, entry in enumerate(entries):
            self.regs[4 + 4 * n] = (entry - address) & 0xfffff000 | 3


class Etm3(Unit):
    writable = (0x000, 0x008, 0x020, 0x024, 0x02c, 0x200)

    def __init__(self, board):
        super().__init__(0x925, 0x13)
        self.board = board
        self.regs.update({0: 0x411, 0x1e4: board.stated["ETMIDR"], 0x1e8: board.stated["ETMCCER"]})

    def trace_id(self):
        return self.regs[0x200]

    def is_on(self):
        return not self.regs[0] & 0x401

    def load(self, offset):
        if offset == 0x010:
            return 2 if bool(self.regs[0] & 0x400) == self.settle() else 0
        return super().load(offset)

    def store(self, offset, value):
        control = self.regs[0]
        if offset or (value ^ control) & ~0x401:
            self.need(not control & 1, "a write while it is powered down")
            self.need(control & 0x400 and not self.polls_due, "a write while it is tracing")
        if offset == 0 and (value ^ control) & 0x400:
            self.polls_due = 2
            if not value & 0x400:
                self.need(self.written >= {0x008, 0x020, 0x024, 0x200}, "a start before its set-up")
                self.need(self.regs[0x020] == 0x6f and self.regs[0x024] == 1 << 24
                          and value & 0x800, "a set-up that does not trace everything")
                self.need(self.board.way_is_open(), "a start before the sink's")
        super().store(offset, value)


class Etm4(Unit):
    """That of a Cortex-M7: no address comparators, and a fixed sync period."""

    setup = {0x010, 0x020, 0x024, 0x02c, 0x030, 0x040, 0x080, 0x08c}
    writable = (0x004, 0x300, 0x310, *setup)

    def __init__(self, board):
        super().__init__(0x975, 0x13, 0x47704a13)
        self.board = board
        self.regs.update({0x004: 0, 0x304: 2, 0x310: 0, 0x1ec: 0x07090004, 0x1f0: 0x00114000,
                          0x180: board.stated["TRCIDR8"]})
        self.regs.update({0x1e0 + 4 * n: board.stated[f"TRCIDR{n}"] for n in range(3)})

    def trace_id(self):
        return self.regs[0x040]

    def is_on(self):
        return self.regs[0x004]

    def load(self, offset):
        if offset == 0x00c:
            return int(bool(self.regs[0x004]) != self.settle())
        return super().load(offset)

    def store(self, offset, value):
        if offset == 0x300:
            self.regs[0x304] = value << 1
        elif offset == 0x004:
            self.polls_due = 2
            if value:
                self.need(self.regs[0x310] & 8 and not self.regs[0x304], "a start without power")
                self.need(self.written >= self.setup, "a start before its set-up")
                self.need(self.regs[0x080] == 0x201 and self.regs[0x010] == 1,
                          "a set-up that is not that of the emulated trace")
                self.need(self.board.way_is_open(), "a start before the sink's")
        elif offset != 0x310:
            self.need(not self.regs[0x004] and not self.polls_due, "a write while it is tracing")
        super().store(offset, value)


class Itm(Unit):
    writable = (0xe80,)

    def __init__(self, dwt):
        super().__init__(0x001, id_class=0xe)
        self.dwt = dwt

    def trace_id(self):
        return self.load(0xe80) >> 16 & 0x7f

    def is_on(self):
        return self.load(0xe80) & 9 == 9 and self.dwt.load(0) & 0x1001 == 0x1001


class Dwt(Unit):
    writable = (0,)

    def store(self, offset, value):
        self.need(not (value ^ self.load(0)) & 0x3fe or not (value | self.load(0)) & 0x1000,
                  "a new period while it samples")
        super().store(offset, value)


class Funnel(Unit):
    writable = (0,)

    def __init__(self):
        super().__init__(0x908, 0x12, devid=0x32)
        self.regs[0] = 0x300

    def store(self, offset, value):
        self.need(value & ~0xff == 0x300, "a change to its hold time")
        super().store(offset, value)


class Cti(Unit):
    writable = (0x000, 0x010, 0x140, *range(0x020, 0x040, 4), *range(0x0a0, 0x0c0, 4))

    def __init__(self):
        super().__init__(0x906, 0x14, devid=0x40800)

    def channels(self, offset):
        return self.load(offset) & self.load(0x140) if self.load(0) else 0

    def store(self, offset, value):
        if offset == 0x010:
            offset, value = 0x134, self.load(0x134) & ~value
        super().store(offset, value)


class Formatter(Unit):
    """A sink that packs bytes into frames, and hands each word to put_word."""

    def restart_frames(self):
        self.pending = b""
        self.trace_id = None

    def take(self, trace_id, data):
        self.trace_id = trace_id
        self.pending += data
        while len(self.pending) >= 14:
            self.put_frame(self.pending[:14])
            self.pending = self.pending[14:]

    def put_frame(self, data):
        frame = bytearray([self.trace_id << 1 | 1, *data]).ljust(16, b"\0")
        end = 1 + len(data)
        for at in range(2, end, 2):
            frame[15] |= (frame[at] & 1) << at // 2
            frame[at] &= 0xfe
        if end % 2 and end < 15:
            # The null ID goes ahead of the last byte, and is marked as delayed.
            frame[end - 1:end + 1] = 1, data[-1]
            frame[15] |= 1 << end // 2
        elif end < 15:
            frame[end] = 1
        for word in struct.unpack("<4I", frame):
            self.put_word(word)

    def flush_frames(self):
        if self.pending:
            self.put_frame(self.pending)
        self.restart_frames()


class Buffer(Formatter):
    def __init__(self, part, devtype, depth):
        super().__init__(part, devtype)
        self.regs.update({0x004: depth, 0x020: 0, 0x304: 0})
        self.depth = depth
        self.stopped = True
        self.restart_frames()

    def is_open(self):
        return self.regs[0x020] and not self.stopped and self.regs[0x304] & 1

    def load(self, offset):
        if offset == 0x304 and self.regs[0x304] & 0x40 and self.settle():
            self.flush_frames()
            self.regs[0x304] &= ~0x40
            self.stopped |= bool(self.regs[0x304] & 0x1000)
        return super().load(offset)

    def store(self, offset, value):
        if offset == 0x304 and value & 0x40:
            self.polls_due = 2
        elif offset == 0x020 and value:
            self.need(not self.regs[0x020], "a start while it is enabled")
            self.stopped = False
            self.enable()
        elif offset == 0x020:
            self.need(not self.pending, "a stop before a flush")
            self.disable()
        elif offset != 0x304:
            self.need(not self.regs[0x020] and not self.polls_due, "a write while it is enabled")
        super().store(offset, value)


class Etb(Buffer):
    writable = (0x014, 0x018, 0x01c, 0x020, 0x024, 0x304)

    def __init__(self, depth):
        super().__init__(0x907, 0x21, depth)
        self.ram = [0xdeadbeef] * depth
        self.full = False

    def enable(self):
        self.need(0x018 in self.written, "a start before the write pointer is set")
        self.written -= {0x014, 0x018}
        self.full = False

    def disable(self):
        self.polls_due = 2

    def put_word(self, word):
        self.ram[self.regs[0x018]] = word
        self.regs[0x018] = (self.regs[0x018] + 1) % self.depth
        self.full |= self.regs[0x018] == 0

    def load(self, offset):
        if offset == 0x010:
            self.need(not self.regs[0x020] and not self.polls_due, "a read while it is enabled")
            self.need(0x014 in self.written, "a read before the read pointer is set")
            at = self.regs[0x014]
            self.regs[0x014] = (at + 1) % self.depth
            return self.ram[at]
        if offset == 0x300:
            return 2 * (not self.regs[0x020] and self.settle())
        return int(self.full) if offset == 0x00c else super().load(offset)

    def store(self, offset, value):
        super().store(offset, value)
        if offset == 0x024:
            self.put_word(value)


class Etf(Buffer):
    writable = (0x020, 0x028, 0x034, 0x304)

    def __init__(self, depth, tpiu):
        super().__init__(0x961, 0x32, depth)
        self.tpiu = tpiu
        self.words = []
        self.wrapped = False

    @property
    def full(self):
        is_fifo = self.regs[0x028] == 1
        return self.depth - len(self.words) <= self.regs[0x034] if is_fifo else self.wrapped

    def is_open(self):
        return super().is_open() and (self.regs[0x028] != 2 or self.tpiu.is_open())

    def enable(self):
        self.need(0x028 in self.written, "a start before its mode is set")
        self.wrapped = False

    def disable(self):
        self.need(not self.words, "a stop that drops trace")
        self.polls_due = 2

    def take(self, trace_id, data):
        (self.tpiu if self.regs[0x028] == 2 else super()).take(trace_id, data)

    def put_word(self, word):
        self.words.append(word)
        if len(self.words) > self.depth:
            self.need(self.regs[0x028] == 0, "a FIFO that was left to overflow")
            self.wrapped = True
            del self.words[0]

    def load(self, offset):
        if offset == 0x010:
            self.need(self.regs[0x020], "a read while it is disabled")
            self.need(self.stopped or self.regs[0x028] == 1, "a read of a ring that is running")
            return self.words.pop(0) if self.words else NO_DATA
        if offset == 0x00c:
            is_ready = self.stopped if self.regs[0x020] else self.settle()
            return 4 * is_ready | (self.regs[0x020] and self.full)
        return super().load(offset)


class Tpiu(Formatter):
    """It writes what its pins send to pins.bin, and its registers to tpiu.txt."""

    writable = (0x004, 0x010, 0x0f0, 0x304)

    def __init__(self, part, devid):
        super().__init__(part, 0x11, devid=devid)
        self.regs[0] = 0b1011
        self.pins = None
        self.restart_frames()

    def is_open(self):
        return self.written >= {0x004, 0x304}

    def take(self, trace_id, data):
        if not self.pins:
            self.pins = open("pins.bin", "wb", buffering=0)
            with open("tpiu.txt", "w") as out:
                print(*(hex(self.load(offset)) for offset in self.writable), file=out)
        if self.regs[0x304] & 2:
            super().take(trace_id, data)
        else:
            self.pins.write(data)

    def put_frame(self, data):
        if self.load(0x0f0) == 0:
            self.pins.write(b"\xff\xff\xff\x7f")
        super().put_frame(data)

    def put_word(self, word):
        self.pins.write(word.to_bytes(4, "little"))


class Mtb(Unit):
    writable = (0, 4, 8)
    BASE = 0x20004000
    RAM_SIZE = 0x4000

    def __init__(self):
        super().__init__(0xd21, 0x31, 0x47700a31)
        self.regs.update({0: 0x1234, 4: 0x83, 8: 0x1237, 0xc: self.BASE})
        self.ram = bytearray(b"\x5a" * self.RAM_SIZE)
        self.is_first = False

    def store(self, offset, value):
        if offset == 4 and value >> 31 and not self.regs[4] >> 31:
            self.need(self.written >= {0, 8}, "a start before POSITION and FLOW are set")
            self.is_first = True
        if offset == 4 and value >> 31 and self.regs[4] >> 31:
            self.need(not (value ^ self.regs[4]) & 0x1f, "a new size while it is tracing")
        self.regs[offset] = value if offset == 4 else value % self.RAM_SIZE

    def put_record(self, source, destination):
        size = 16 << (self.regs[4] & 0x1f)
        at = self.regs[0] & ~7
        struct.pack_into("<II", self.ram, at, source, destination & ~1 | self.is_first)
        self.is_first = False
        after = at - at % size + (at + 8) % size
        self.regs[0] = after | self.regs[0] & 4 | 4 * (after < at)
        if self.regs[8] & 2 and after == self.regs[8] & ~7:
            self.regs[4] |= 1 << 9


class Board:
    """A core whose components answer only once DEMCR has TRCENA."""

    cpuid = 0

    def __init__(self, prefix, options):
        with open(prefix + ".etm", "rb") as trace:
            self.trace = trace.read()
        with open(prefix + ".regs") as regs:
            self.stated = {name: int(value, 0) for name, value in (x.split("=") for x in regs)}
        self.options = options
        self.at = 0
        self.pc = 0x100
        self.demcr = 0x400
        self.units = {}

    def unit_at(self, address, size):
        unit = self.units.get(address & ~0xfff)
        if not unit or not self.demcr >> 24 & 1:
            raise BusFault()
        unit.need(size == 4 and address % 4 == 0, "an access that is not one word")
        return unit

    def read(self, address, size):
        if address < 0x50000000:
            return bytes(size)
        core = {0xe000ed00: self.cpuid, 0xe000edfc: self.demcr}
        value = core.get(address) or self.unit_at(address, size).read(address & 0xfff)
        return value.to_bytes(4, "little")

    def write(self, address, data):
        value = int.from_bytes(data, "little")
        if address == 0xe000edfc and value & 0x400:
            self.demcr = value
        elif address & ~0xfff in self.units:
            self.unit_at(address, len(data)).write(address & 0xfff, value)
        else:
            raise Refused(f"a write to {address:#x}")

    def run(self):
        """Replay trace.  Return True if a buffer halts the core, and False at a breakpoint."""
        part = len(self.trace) // self.options.get("stops", 1) + 1
        end = min(len(self.trace), (self.at // part + 1) * part)
        if self.is_halt_requested():
            raise Refused("a resume while the halt is still requested")
        while self.at < end and not self.is_halt_requested():
            self.step()
        end = min(end, self.at + self.options.get("skid", 24))
        while self.at < end:
            self.step()
        return self.at < len(self.trace) and self.is_halt_requested()


class EtmBoard(Board):
    """The source feeds input 1 of the funnel.  FULL drives input 2 of the vendor's CTI."""

    def __init__(self, prefix, options):
        super().__init__(prefix, options)
        self.funnel, self.core_cti, self.vendor_cti = Funnel(), Cti(), Cti()
        dwt = Dwt(0x002, id_class=0xe)
        self.itm = Itm(dwt)
        # The second is a vendor's part that has the number and the type of Arm's ETB.
        self.units = {0xe000e000: Unit(0x00c, id_class=0xe),
                      0xe0046000: Unit(0x907, 0x21, designer=0x00e),
                      0xe0000000: self.itm, 0xe0001000: dwt}

    def sink(self):
        return self.buffer

    def way_is_open(self):
        return self.funnel.regs[0] & 2 and self.sink().is_open()

    def step(self):
        source = self.itm if self.itm.is_on() else self.etm
        data = self.trace[self.at:self.at + 7]
        self.at += len(data)
        if not source.is_on():
            return
        if not self.way_is_open():
            raise Refused("a resume while the sink is stopped")
        self.sink().take(source.trace_id(), data)
        if self.at == len(self.trace) and self.tpiu.pins:
            self.tpiu.flush_frames()
        if self.vendor_cti.channels(0x028) & self.core_cti.channels(0x0a0) and self.buffer.full:
            self.core_cti.regs[0x134] = 1

    def is_halt_requested(self):
        return self.core_cti.load(0x134)


class M4WithEtb(EtmBoard):
    """The core's ROM table lists everything.  The TPIU takes the trace if the ETB does not."""

    cpuid = 0x410fc241

    def __init__(self, prefix, options):
        super().__init__(prefix, options)
        self.etm, self.buffer, self.tpiu = Etm3(self), Etb(512), Tpiu(0x9a1, 0xca1)
        self.units.update({0xe0040000: self.tpiu, 0xe0041000: self.etm, 0xe0042000: self.core_cti,
                           0xe0044000: self.buffer, 0xe0045000: self.funnel,
                           0xe0047000: self.vendor_cti})
        # One entry leads nowhere, and one back to the table.
        self.units[0xe00ff000] = Table(0xe00ff000, [*self.units, 0xe0048000, 0xe00ff000])

    def sink(self):
        return self.buffer if self.buffer.regs[0x020] or not self.tpiu.is_open() else self.tpiu


class M7WithEtf(EtmBoard):
    """Only the vendor's table, which nothing points to, lists the sinks."""

    cpuid = 0x411fc271

    def __init__(self, prefix, options):
        super().__init__(prefix, options)
        self.etm, self.tpiu = Etm4(self), Tpiu(0x912, 0xa0)
        self.buffer = Etf(512, self.tpiu)
        self.units[0xe00ff000] = Table(0xe00ff000, list(self.units))
        vendor = {0x5c011000: self.vendor_cti, 0x5c013000: self.funnel, 0x5c014000: self.buffer,
                  0x5c015000: self.tpiu}
        self.units.update({
            **vendor, 0xe0041000: self.etm, 0xe0043000: self.core_cti,
            0xe00fe000: Table(0xe00fe000, [0xe00ff000, 0xe0041000, 0xe0043000]),
            0x5c010000: Table(0x5c010000, vendor), 0x5c000000: Table(0x5c000000, [0x5c010000])})


class M33WithMtb(Board):
    """The core starts out halted where the trace's first record leads."""

    cpuid = 0x410fd213

    def __init__(self, prefix, options):
        super().__init__(prefix, options)
        self.mtb = Mtb()
        self.units = {0xe0043000: self.mtb, 0xe00ff000: Table(0xe00ff000, [0xe0043000])}
        self.last_source = None
        if options.get("hold-last"):
            self.last_source = struct.unpack("<II", self.trace[-8:])[0]
            self.trace = self.trace[:-8]
        self.step()

    def read(self, address, size):
        at = address - Mtb.BASE
        if 0 <= at < Mtb.RAM_SIZE:
            return bytes(self.mtb.ram[at:at + size])
        return super().read(address, size)

    def step(self):
        """Take one record, or both of an exception return."""
        source, destination = struct.unpack_from("<II", self.trace, self.at)
        self.at += 8
        if self.mtb.regs[4] >> 31:
            self.mtb.put_record(source, destination)
        self.pc = destination & ~1
        if self.at == len(self.trace):
            self.pc = self.last_source or self.pc
        elif destination >> 24 == 0xff:
            self.step()

    def is_halt_requested(self):
        return self.mtb.regs[4] >> 9 & 1


BOARDS = {"m4": M4WithEtb, "m7": M7WithEtf, "m33": M33WithMtb}
