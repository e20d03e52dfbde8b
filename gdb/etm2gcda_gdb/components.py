"""Find CoreSight components, and tell what they are from their ID registers.

Every write to a component goes through a Component, and only identify() makes one.
"""

import dataclasses
import enum
from typing import List, Optional, Set

from .options import Search
from .target import WORD_SIZE, Target, TraceError

CPUID = 0xe000ed00
DEMCR = 0xe000edfc
DEMCR_TRCENA = 1 << 24

# Every Cortex-M has the first table.  A Cortex-M7 lists its ETM in the second, and
# vendors put theirs at the third.
CORE_TABLES = [0xe00ff000, 0xe00fe000, 0xe00fd000]
# Where the cores have their TPIU, ETM, CTI and MTB, even if no table says so.
CORE_COMPONENTS = [0xe0040000, 0xe0041000, 0xe0042000, 0xe0043000]

CORE_NAMES = {0xc20: "M0", 0xc60: "M0plus", 0xc21: "M1", 0xc23: "M3", 0xc24: "M4", 0xc27: "M7",
              0xd20: "M23", 0xd21: "M33", 0xd31: "M35P", 0xd22: "M55", 0xd23: "M85",
              0xd24: "M52"}

# These registers are at the same offsets in every component.
LAR = 0xfb0
LSR = 0xfb4
DEVARCH = 0xfbc
DEVID = 0xfc8
DEVTYPE = 0xfcc
PIDR4 = 0xfd0
PIDR0 = 0xfe0
CIDR0 = 0xff0
LAR_KEY = 0xc5acce55
LSR_LOCKED = 1 << 1

COMPONENT_SIZE = 0x1000
PREAMBLE = 0xb105000d  # The four CIDRs, with the class left out.
CLASS_TABLE = 0x1
CLASS_CORESIGHT = 0x9
CLASS_GENERIC = 0xe
DESIGNER_ARM = 0x43b
DEVARCH_BY_ARM = 0x477  # The top bits: Arm is the architect, and the register is valid.
MOST_ENTRIES = 960
MOST_POLLS = 1000


class Kind(enum.Enum):
    TABLE = "ROM table"
    ETM3 = "ETMv3"
    ETM4 = "ETMv4"
    MTB = "MTB"
    ITM = "ITM"
    DWT = "DWT"
    FUNNEL = "funnel"
    ETB = "ETB"
    TMC_ETB = "ETB (TMC)"
    ETF = "ETF"
    TPIU = "TPIU"
    CTI = "CTI"


BY_ARCHITECTURE = {0x0af7: Kind.TABLE, 0x4a13: Kind.ETM4, 0x0a31: Kind.MTB, 0x1a01: Kind.ITM,
                   0x1a02: Kind.DWT, 0x1a14: Kind.CTI}
BY_GENERIC_PART = {0x001: Kind.ITM, 0x005: Kind.ITM, 0x002: Kind.DWT, 0x006: Kind.DWT}
# The keys are a part number and a DEVTYPE.
BY_PART = {
    (0x924, 0x13): Kind.ETM3, (0x925, 0x13): Kind.ETM3, (0x926, 0x13): Kind.ETM3,
    (0xd20, 0x13): Kind.ETM3, (0x932, 0x31): Kind.MTB, (0x9a3, 0x13): Kind.MTB,
    (0x907, 0x21): Kind.ETB, (0x9e9, 0x21): Kind.TMC_ETB, (0x961, 0x32): Kind.ETF,
    (0x9ea, 0x32): Kind.ETF, (0x908, 0x12): Kind.FUNNEL, (0x9eb, 0x12): Kind.FUNNEL,
    (0x906, 0x14): Kind.CTI,
    **{(part, 0x11): Kind.TPIU
       for part in (0x912, 0x923, 0x927, 0x9a1, 0x9a9, 0x9e7, *CORE_NAMES)},
}
# This part is an ETB if bits 7:6 of its DEVID are 0, and else an ETR, which writes to RAM.
TMC_SINK = (0x961, 0x21)


@dataclasses.dataclass(frozen=True)
class Component:
    """A component that has been identified.  Its methods take offsets of registers."""

    target: Target
    address: int
    kind: Kind

    def __str__(self) -> str:
        return f"{self.kind.value} at 0x{self.address:08x}"

    def read(self, offset: int) -> int:
        return self.target.read_word(self.address + offset)

    def write(self, offset: int, value: int) -> None:
        self.target.write_word(self.address + offset, value)

    def change(self, offset: int, set_bits: int = 0, clear_bits: int = 0) -> None:
        self.write(offset, self.read(offset) & ~clear_bits | set_bits)

    def unlock(self) -> None:
        if self.read(LSR) & LSR_LOCKED:
            self.write(LAR, LAR_KEY)

    def await_bit(self, offset: int, bit: int, is_set: bool, event: str) -> None:
        """Poll until BIT of a register IS_SET, which means that EVENT has happened."""
        for _ in range(MOST_POLLS):
            if bool(self.read(offset) & bit) == is_set:
                return
        raise TraceError(f"the {self} did not {event}; check that the vendor's trace clock is on")


def _read_id(target: Target, address: int) -> int:
    """Return the number whose bytes are in the four registers from ADDRESS on."""
    return sum((target.read_word(address + WORD_SIZE * i) & 0xff) << 8 * i for i in range(4))


def _kind_at(target: Target, address: int) -> Optional[Kind]:
    cidr = _read_id(target, address + CIDR0)
    id_class = cidr >> 12 & 0xf
    if cidr & ~0xf000 != PREAMBLE:
        return None
    if id_class == CLASS_TABLE:
        return Kind.TABLE
    devarch = target.read_word(address + DEVARCH) if id_class == CLASS_CORESIGHT else 0
    if devarch >> 20 == DEVARCH_BY_ARM and devarch & 0xffff in BY_ARCHITECTURE:
        return BY_ARCHITECTURE[devarch & 0xffff]

    pidr = _read_id(target, address + PIDR0)
    part = pidr & 0xfff
    if (target.read_word(address + PIDR4) & 0xf) << 8 | pidr >> 12 & 0x7f != DESIGNER_ARM:
        return None
    if id_class != CLASS_CORESIGHT:
        return BY_GENERIC_PART.get(part) if id_class == CLASS_GENERIC else None
    key = (part, target.read_word(address + DEVTYPE) & 0xff)
    if key == TMC_SINK and target.read_word(address + DEVID) >> 6 & 3 == 0:
        return Kind.TMC_ETB
    return BY_PART.get(key)


def identify(target: Target, address: int) -> Optional[Component]:
    """Return the component at ADDRESS, or None if it is absent, off or of another kind."""
    try:
        kind = None if address % COMPONENT_SIZE else _kind_at(target, address)
    except TraceError:
        return None
    return Component(target, address, kind) if kind else None


@dataclasses.dataclass
class Chip:
    core: str  # Such as "Cortex-M4".
    components: List[Component]  # By address, without the tables.

    def all_of(self, *kinds: Kind) -> List[Component]:
        return [component for component in self.components if component.kind in kinds]

    def at(self, address: int, *kinds: Kind) -> Component:
        """Return the component at ADDRESS, which must be of one of the KINDS."""
        for component in self.all_of(*kinds):
            if component.address == address:
                return component
        names = " or ".join(kind.value for kind in kinds)
        raise TraceError(f"the component at 0x{address:08x} is no {names}")


def _enable_trace(target: Target) -> str:
    """Turn on the core's trace components, and return the core's name."""
    cpuid = target.read_word(CPUID)
    # The architecture field is 0xc on the baseline cores, and 0xf on the others.
    if cpuid >> 16 & 0xf not in (0xc, 0xf):
        raise TraceError(f"CPUID reads 0x{cpuid:08x}, which is not that of a Cortex-M")
    target.write_word(DEMCR, target.read_word(DEMCR) | DEMCR_TRCENA)
    return "Cortex-" + CORE_NAMES.get(cpuid >> 4 & 0xfff, "M")


def _entries(table: Component) -> List[int]:
    """Return the addresses of the components that TABLE lists as present."""
    addresses = []
    for index in range(MOST_ENTRIES):
        entry = table.read(WORD_SIZE * index)
        if entry == 0:
            break
        if entry & 1:
            addresses.append(table.address + (entry & ~0xfff) & 0xffffffff)
    return addresses


def discover(target: Target, search: Search) -> Chip:
    """Return what the core's ROM tables and SEARCH lead to."""
    chip = Chip(_enable_trace(target), [])
    stated = search.tables + search.components
    pending = CORE_TABLES + CORE_COMPONENTS + stated
    seen: Set[int] = set()
    while pending:
        address = pending.pop()
        if address in seen:
            continue
        seen.add(address)
        component = identify(target, address)
        if not component and address in stated:
            raise TraceError(f"no ROM table or trace component that is known answers at "
                             f"0x{address:08x}; check the address, and that the vendor's "
                             f"trace clock is on")
        if component and component.kind == Kind.TABLE:
            pending += _entries(component)
        elif component:
            chip.components.append(component)
    chip.components.sort(key=lambda component: component.address)
    return chip
