"""`flowlane show`: an instance's scopes as a tree, each with its variables and what it waits for."""

from collections import defaultdict
from datetime import datetime
from typing import Annotated, Any

import typer
from rich.text import Text

from flowlane import Engine, Scope, VariableWrite, views
from flowlane.cli import options, phrases, terminal
from flowlane.cli.outcome import Failure, WrongUsage
from flowlane.cli.session import opened
from flowlane.cli.terminal import line
from flowlane.cli.why import InstanceKey, find_instance

_MOST_SCOPES = 50
_LONGEST_VALUE = 60


async def show(
    key: InstanceKey = None,
    business_id: options.BusinessId = None,
    process_id: options.ProcessId = None,
    variable: Annotated[str | None, typer.Option(metavar="NAME", help="List every write of this variable.")] = None,
    full: Annotated[bool, typer.Option("--full", help="Shorten no value and leave out no scope.")] = False,
    db: options.Database = options.DEFAULT_DATABASE,
    as_json: options.AsJson = False,
) -> None:
    """Draw an instance's scopes, with their variables and who wrote each."""
    if (key is None) == (business_id is None):
        raise WrongUsage("give either an instance's KEY or --business-id ID")
    longest = None if full else _LONGEST_VALUE
    async with opened(db) as engine:
        key = await find_instance(engine, key, business_id, process_id)
        if variable is not None:
            if not (writes := await engine.query.variable_history(key, variable)):
                raise Failure(f"instance {key} has never had a variable {variable!r}")
            if as_json:
                terminal.print_json(writes)
            else:
                _print_writes(writes, longest)
            return
        instance, now = await engine.query.instance(key), engine.now()
        scopes = await engine.query.scopes(key, limit=None if full or as_json else _MOST_SCOPES)
        waits = await _waits(engine, key)
    if as_json:
        terminal.print_json({"instance": instance, "scopes": scopes, **waits})
        return
    _print_heading(instance, now)
    remarks = defaultdict(list)
    for found in waits.values():
        for wait in found:
            remarks[wait.element_instance_key].append(_remark(wait, now))
    _Tree(remarks, longest).draw(scopes, "", "")


async def _waits(engine: Engine, key: int) -> dict[str, list[Any]]:
    return {
        "incidents": await engine.query.incidents(instance_key=key),
        "jobs": await engine.query.jobs(instance_key=key),
        "user_tasks": await engine.query.user_tasks(instance_key=key),
        "subscriptions": await engine.query.subscriptions(instance_key=key),
        "timers": await engine.query.timers(instance_key=key),
    }


def _print_heading(instance: views.Instance, now: datetime) -> None:
    title = f"Instance {instance.key} of {instance.process_id}"
    terminal.result((title, "bold"), f", version {instance.version}: ", phrases.instance_state(instance))
    for label, time in (("started", instance.started_at), ("ended", instance.ended_at)):
        if time:
            terminal.result((f"{label:<12}", "dim"), f"{phrases.moment(time)} ({phrases.distance(time, now)})")
    for label, fact in (("business id", instance.business_id), ("called by", instance.parent_key)):
        if fact is not None:
            terminal.result((f"{label:<12}", "dim"), fact)
    terminal.result()


def _remark(wait: object, now: datetime) -> Text:
    waiting = ("… ", "yellow")
    match wait:
        case views.Incident():
            return line((f"✗ incident {wait.key} {wait.error_type}: ", "red"), phrases.first_line(wait.message))
        case views.OpenJob():
            state = wait.state.lower().replace("_", " ")
            return line(waiting, f"job {wait.key} of type ", (wait.type, "bold"), f": {state}, retries {wait.retries}")
        case views.UserTask():
            holder = f"assigned to {wait.assignee}" if wait.assignee else "unassigned"
            return line(waiting, f"user task {wait.key}: {holder}")
        case views.Subscription():
            return line(waiting, phrases.message(wait.message_name, wait.correlation_key))
    assert isinstance(wait, views.Timer)
    due = f"{phrases.moment(wait.due_at)} ({phrases.distance(wait.due_at, now)})"
    return line(waiting, "timer ", (wait.element_id, "bold"), f", due {due}")


class _Tree:
    def __init__(self, remarks: dict[int, list[Text]], longest_value: int | None) -> None:
        self._remarks = remarks
        self._longest_value = longest_value

    def draw(self, scope: Scope, branch: str, trunk: str) -> None:
        title = phrases.element(scope.element_id, scope.name, scope.element_type)
        terminal.result((branch, "dim"), title, (f" · scope {scope.key}", "dim"))
        margin = (trunk + ("│  " if scope.children or scope.omitted_children else "   "), "dim")
        for text in [*self._variables(scope), *self._remarks.get(scope.key, ())]:
            terminal.result(margin, text)
        if scope.called_instance_key is not None:
            terminal.result(margin, ("→ ", "yellow"), f"calls instance {scope.called_instance_key}")
        for child in scope.children:
            is_last = child is scope.children[-1] and not scope.omitted_children
            self.draw(child, trunk + ("└─ " if is_last else "├─ "), trunk + ("   " if is_last else "│  "))
        if scope.omitted_children:
            terminal.result((f"{trunk}└─ and {scope.omitted_children:,} more; --full shows them", "dim"))

    def _variables(self, scope: Scope) -> list[Text]:
        texts = [phrases.assignment(each.name, each.value, self._longest_value) for each in scope.variables]
        width = min(max((text.cell_len for text in texts), default=0), 40)
        for text, each in zip(texts, scope.variables, strict=True):
            origin = f"  {_writer(each.source, each.element_id)}, {phrases.moment(each.written_at)}"
            text.append_text(line(" " * (width - text.cell_len), (origin, "dim")))
            if each.shadows is not None:
                text.append(f"  shadows scope {each.shadows}", "magenta")
            if inner := each.shadowed_in:
                where = f"scope {inner[0]}" if len(inner) == 1 else phrases.count(len(inner), "scope")
                text.append(f"  shadowed in {where}", "yellow")
        return texts


def _print_writes(writes: list[VariableWrite], longest: int | None) -> None:
    rows: list[list[terminal.Part]] = [
        [
            phrases.moment(each.time),
            f"{each.scope_element_id} ({each.scope_key})",
            _writer(each.source, each.element_id),
            phrases.assignment(each.name + ("" if each.index is None else f"[{each.index}]"), each.value, longest),
        ]
        for each in writes
    ]
    terminal.table(("time", "scope", "written", "value"), rows)


def _writer(source: str, element_id: str) -> str:
    return f"by {'API' if source == 'API' else source.lower().replace('_', ' ')} at {element_id}"
