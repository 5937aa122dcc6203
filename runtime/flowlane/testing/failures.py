"""The ways in which a `TestEngine` fails a test."""

from collections.abc import Sequence

from flowlane import Event, Report


class Stuck(AssertionError):
    """The awaited instance cannot go on until the test does something. `report` says what."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        text = f"the instance cannot go on by itself.\n\n{self.report}"
        if any(each.evidence.get("due_at") or each.evidence.get("available_at") for each in self.report.findings):
            text += "\n\nThe clock of a test stands still: `engine.advance(...)` moves it."
        return text


class ExpressionWarning(AssertionError):
    """In strict mode: FEEL gave null for a reason, such as a variable that is not set."""

    def __init__(self, events: Sequence[Event]) -> None:
        super().__init__(events)
        self.events = list(events)

    def __str__(self) -> str:
        lines = (
            f"{each.data['element_id']!r} in instance {each.instance_key}: "
            f"`={each.data['expression']}`: {each.data['message']}"
            for each in self.events
        )
        return "\n  ".join(["FEEL has given warnings, and the engine is strict:", *dict.fromkeys(lines)])
