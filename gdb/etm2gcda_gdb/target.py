"""What is needed of a debugger."""

import abc
from typing import Optional, Tuple

WORD_SIZE = 4


class TraceError(Exception):
    """A failure that the user can mend.  Its text says how."""


class Target(abc.ABC):
    """A halted core.  An access that fails raises TraceError."""

    @abc.abstractmethod
    def read_bytes(self, address: int, size: int) -> bytes:
        """Return SIZE bytes of memory."""

    @abc.abstractmethod
    def write_bytes(self, address: int, data: bytes) -> None:
        """Store DATA in memory."""

    @abc.abstractmethod
    def pc(self) -> int:
        """Return the address of the next instruction to run."""

    @abc.abstractmethod
    def evaluate(self, expression: str) -> Tuple[int, Optional[int]]:
        """Return the value of EXPRESSION and None; or for an array, its address and size."""

    def read_word(self, address: int) -> int:
        return int.from_bytes(self.read_bytes(address, WORD_SIZE), "little")

    def write_word(self, address: int, value: int) -> None:
        self.write_bytes(address, value.to_bytes(WORD_SIZE, "little"))
