"""What is wrong with a resource, and where."""

from collections.abc import Iterable

from msgspec import Struct

_QUOTED_CHARACTERS = 80


class Fault(Struct, frozen=True):
    file: str
    line: int
    element_id: str | None  # None where the file as a whole is at fault
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class ModelError(ValueError):
    """A resource cannot be deployed. It carries every fault that was found, not only the first."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def quote(text: str) -> str:
    """Text from a file, short enough for a message."""
    return repr(text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "...")
