"""Changing where a running instance stands, and which version it runs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from flowlane import arguments
from flowlane.calls.base import Calls
from flowlane.views import Started
from flowlane.views.building import migration_view

if TYPE_CHECKING:
    from flowlane.core.repair.migration import Outline
    from flowlane.core.repair.modification import Instruction
    from flowlane.views.repair import Activate, MigrationPlan, Move


class RepairCalls(Calls):
    """The machinery is imported on first use, since most programs never repair."""

    async def modify(
        self,
        key: int | Started,
        *,
        activate: str | Activate | Iterable[str | Activate] = (),
        terminate: str | int | Iterable[str | int] = (),
        move: Move | Mapping[str, str] | Mapping[int, str] | Iterable[Move] = (),
    ) -> None:
        """Activates and terminates elements of an active instance: all of them, or none.

        `activate` takes element ids. `terminate` takes the keys of element instances, or ids for all their instances.
        `move={"source": "target"}` does both. `Activate` and `Move` add variables and choose among scopes.
        """
        from flowlane.core.repair import modification
        from flowlane.views.repair import Move

        if isinstance(move, Mapping):
            move = [Move(source, target) for source, target in move.items()]
        activations = [self._activation(each) for each in _listed(activate)]
        terminations = [arguments.id_or_key(each, "an element to terminate") for each in _listed(terminate)]
        moves = [self._move(each) for each in _listed(move)]
        if not (activations or terminations or moves):
            raise arguments.invalid("give at least one element to activate, terminate or move")
        await self._submit(modification.modify, arguments.instance_key(key), activations, terminations, moves)

    async def migrate(
        self,
        key: int | Started,
        *,
        version: int | None = None,
        process_id: str | None = None,
        definition_key: int | None = None,
        mapping: Mapping[str, str | None] | Iterable[tuple[str, str | None]] | None = None,
        pair_equal_ids: bool = True,
        dry_run: bool = False,
        expecting: MigrationPlan | None = None,
    ) -> MigrationPlan:
        """Moves an active instance to another version, by default the latest, of its own process or of another.

        Equal element ids are paired unless `mapping`, from source id to target id or None, says otherwise.
        A dry run gives the same plan or the same refusal, and changes nothing. Given that plan as `expecting`, the
        call is refused if it would now do something else.
        """
        from flowlane.core.repair import migration

        process: str | int | None = None if process_id is None else arguments.text(process_id, "the process id")
        if definition_key is not None:
            if version is not None or process_id is not None:
                raise arguments.invalid("name the target either by its definition key, or by process id and version")
            process = arguments.key(definition_key, "definition key")
        request = migration.Request(
            process,
            None if version is None else arguments.whole_number(version, "the version"),
            [_pair(each) for each in _listed(mapping.items() if isinstance(mapping, Mapping) else mapping)],
            pair_equal_ids,
            dry_run,
            None if expecting is None else _outline(expecting),
        )
        key = arguments.instance_key(key)
        return migration_view(key, await self._submit(migration.migrate, key, request))

    def _activation(self, given: Any) -> Instruction:
        from flowlane.views.repair import Activate

        each = given if isinstance(given, Activate) else Activate(given)
        target = arguments.text(each.element_id, "the id of an element to activate")
        return self._instruction(
            each, target, None if each.ancestor is None else arguments.instance_key(each.ancestor, "ancestor")
        )

    def _move(self, each: Any) -> Instruction:
        from flowlane.views.repair import Move

        if not isinstance(each, Move):
            raise arguments.invalid(f'a move is {{"source": "target"}} or a Move, not {type(each).__name__}')
        ancestor = each.ancestor
        if ancestor not in (None, "inferred", "source_parent"):
            ancestor = arguments.instance_key(ancestor, 'ancestor, unless it is "inferred" or "source_parent",')
        source = arguments.id_or_key(each.source, "the source of a move")
        return self._instruction(each, arguments.text(each.target, "the target of a move"), ancestor, source)

    def _instruction(
        self, given: Activate | Move, target: str, ancestor: int | str | None, source: str | int = ""
    ) -> Instruction:
        from flowlane.core.repair.modification import Instruction

        if not isinstance(given.local_variables, Mapping):
            raise arguments.invalid("local_variables must map the id of each scope to its variables")
        local_variables = {
            arguments.text(scope_id, "the id of a scope"): arguments.document(variables, self.limits)
            for scope_id, variables in given.local_variables.items()
        }
        return Instruction(target, ancestor, arguments.document(given.variables, self.limits), local_variables, source)


def _listed(given: Any) -> list[Any]:
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) else [given]


def _outline(plan: object) -> Outline:
    from flowlane.core.repair.migration import Outline, outline_of
    from flowlane.views.repair import MigrationPlan

    if not isinstance(plan, MigrationPlan):
        raise arguments.invalid(f"`expecting` must be the MigrationPlan of a dry run, not {type(plan).__name__}")
    source = (plan.from_process_id, plan.from_version)
    return Outline(source, plan.definition_key, dict(plan.pairs), outline_of(plan.closed), outline_of(plan.opened))


def _pair(given: Any) -> tuple[str, str | None]:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise arguments.invalid("the mapping must pair source ids with target ids")
    source, target = given
    return arguments.text(source, "a source id"), None if target is None else arguments.text(target, "a target id")
