"""A diagnosis as data, and as text."""

from dataclasses import asdict, dataclass, field
from html import escape
from typing import Any, Literal, get_args

from flowlane.wording import plain

Code = Literal[
    "SUSPENDED",
    "INCIDENT",
    "OLD_VERSION",
    "KEY_MISMATCH",
    "NAME_MISMATCH",
    "MESSAGE_EXPIRED",
    "MESSAGE_TAKEN",
    "MESSAGE_TOO_LATE",
    "START_BLOCKED",
    "NOT_WAITING_YET",
    "WAITING_FOR_JOB",
    "WAITING_FOR_USER",
    "WAITING_FOR_MESSAGE",
    "WAITING_FOR_SIGNAL",
    "WAITING_FOR_CONDITION",
    "WAITING_AT_JOIN",
    "WAITING_FOR_TIMER",
]
ORDER: tuple[Code, ...] = get_args(Code)  # causes before symptoms


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """Its text holds no control characters, whatever the keys and variables hold. `evidence` has them as they are."""

    code: Code
    element_id: str
    instance_key: int | None  # None only for a start event
    message: str  # what happened
    details: tuple[str, ...] = ()  # the evidence as lines, to be shown in a fixed-width font
    fix: str = ""
    commands: tuple[str, ...] = ()  # quoted for a shell
    evidence: dict[str, Any] = field(default_factory=dict, hash=False)  # JSON
    count: int = 1  # how many alike it stands for, such as the iterations of a loop

    def __str__(self) -> str:
        heading = f"{self.code} at {plain(self.element_id)}"
        if self.instance_key is not None:
            heading += f" in instance {self.instance_key}"
        if self.count > 1:
            heading += f" (and {self.count - 1:,} more like it)"
        lines = [heading, f"  {self.message}", *(f"    {line}" for line in self.details)]
        if self.fix:
            lines.append(f"  Fix: {self.fix}")
        return "\n".join([*lines, *(f"    $ {command}" for command in self.commands)])

    def _repr_html_(self) -> str:
        heading, _, rest = str(self).partition("\n")
        return f'<pre style="white-space: pre-wrap"><b>{escape(heading)}</b>\n{escape(rest)}</pre>'


@dataclass(frozen=True, slots=True)
class Report:
    """`str()` gives all of it as text."""

    summary: str  # the state of the instance, or what became of the message
    findings: list[Finding]  # causes first, then the plain waits

    def __str__(self) -> str:
        return "\n\n".join([self.summary, *map(str, self.findings)])

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self.summary)}</b></p>" + "".join(each._repr_html_() for each in self.findings)

    def to_json(self) -> dict[str, Any]:
        """As dicts, lists and plain values."""
        findings = [
            asdict(each) | {"details": list(each.details), "commands": list(each.commands)} for each in self.findings
        ]
        return {"summary": self.summary, "findings": findings}
