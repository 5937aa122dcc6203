"""Closures for loops, filters and indexes. `steps` is what one pass over the body costs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from flowlane_mappings.feel import numbers
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.numbers import NUMBER_TYPES, exact, whole
from flowlane_mappings.feel.operators import COMPARATORS, native_forms, warn_not_boolean
from flowlane_mappings.feel.run import MISSING, Code, Run
from flowlane_mappings.feel.values import described

Suffix = Callable[[Any, Run], Any]
Domain = Callable[[Run], Sequence[Any] | None]


def list_domain(source: Code) -> Domain:
    def evaluate(run: Run) -> Sequence[Any] | None:
        items = source(run)
        if type(items) is list:
            return items
        run.warn("INVALID_TYPE", f"a loop needs a list, but got {described(items)}")
        return None

    return evaluate


def counting_domain(start: Code, end: Code) -> Domain:
    def evaluate(run: Run) -> Sequence[Any] | None:
        first, last = start(run), end(run)
        try:
            if type(first) not in NUMBER_TYPES or type(last) not in NUMBER_TYPES:
                raise Mistake(f"`..` in a loop needs numbers, but got {described(first)} and {described(last)}")
            first, last = exact(first), exact(last)
            # No loop can outlast the budget, and a longer range would have no `len`.
            count = min(abs(whole(numbers.subtract(last, first))), run.limits.steps) + 1
        except Mistake as mistake:
            run.warn("INVALID_TYPE", str(mistake))
            return None
        except ArithmeticError:
            run.warn("INVALID_TYPE", "the number is out of range")
            return None
        step = 1 if first <= last else -1
        if type(first) is int:
            return range(first, first + step * count, step)
        run.spend(4 * count)
        return [numbers.add(first, step * position) for position in range(count)]

    return evaluate


def _passes(domains: list[Sequence[Any]], first_slot: int, run: Run) -> Iterator[None]:
    """Binds the loop's variables to each combination in turn."""
    slots = run.locals
    if len(domains) == 1:
        for slots[first_slot] in domains[0]:
            yield
    elif all(domains):
        # `product` copies its arguments.
        run.spend(sum(map(len, domains)))
        for combination in product(*domains):
            slots.update(enumerate(combination, first_slot))
            yield


def _evaluated(domains: list[Domain], run: Run) -> list[Sequence[Any]] | None:
    values = [items for domain in domains if (items := domain(run)) is not None]
    return values if len(values) == len(domains) else None


def for_loop(domains: list[Domain], first_slot: int, partial_slot: int, body: Code, steps: int) -> Code:
    def evaluate(run: Run) -> Any:
        values = _evaluated(domains, run)
        if values is None:
            return None
        count = prod(map(len, values))
        run.spend(count * (steps - 1))
        run.reserve_list(count)
        results: list[Any] = []
        run.locals[partial_slot] = results
        for _ in _passes(values, first_slot, run):
            results.append(body(run))
        return results

    return evaluate


def quantifier(keyword: str, domains: list[Domain], first_slot: int, body: Code, steps: int) -> Code:
    decisive, neutral = keyword == "some", keyword != "some"

    def evaluate(run: Run) -> Any:
        values = _evaluated(domains, run)
        if values is None:
            return None
        result: bool | None = neutral
        for _ in _passes(values, first_slot, run):
            run.spend(steps)
            value = body(run)
            if value is decisive:
                return decisive
            if value is not neutral:
                result = None
                warn_not_boolean(value, f"`{keyword}`", run)
        return result

    return evaluate


def item_at(items: Any, position: Any, run: Run) -> Any:
    if type(items) is not list:
        return _not_a_list(items, run)
    if not -len(items) - 1 < position < len(items) + 1:
        return None
    index = int(position)
    return items[index - 1 if index > 0 else index] if index else None


def selection(condition: Code, item_slot: int, steps: int) -> Suffix:
    def select(items: Any, run: Run) -> Any:
        if type(items) is not list:
            return _not_a_list(items, run)
        run.spend(steps * len(items))
        slots = run.locals
        selected = []
        for item in items:
            slots[item_slot] = item
            value = condition(run)
            if value is True:
                selected.append(item)
            elif value is not False:
                warn_not_boolean(value, "a filter", run)
        return selected

    return select


def plain_selection(path: tuple[str, ...], symbol: str, constant: Any, steps: int, general: Suffix) -> Suffix:
    """A fast way for `[item > 1]`, `[cost > 1]` and `[item.cost > 1]`, which gives up at any item that is not plain."""
    native, forms, key = COMPARATORS[symbol], native_forms(symbol, constant), path[-1]

    def by_item(items: list[Any]) -> list[Any]:
        return [item for item in items if native(item, forms[type(item)])]

    def by_entry(items: list[Any]) -> list[Any]:
        return [item for item in items if native(value := item[key], forms[type(value)])]

    def by_entry_of_item(items: list[Any]) -> list[Any]:
        selected = by_entry(items)
        if any("item" in item for item in items):
            raise KeyError("an entry named `item` hides the item")
        return selected

    if not forms or path[:-1] not in ((), ("item",)):
        return general
    choose = by_entry_of_item if path[:-1] else by_item if key == "item" else by_entry

    def select(items: Any, run: Run) -> Any:
        if type(items) is list and steps * len(items) <= run.steps:
            try:
                selected = choose(items)
            except (KeyError, TypeError):
                pass
            else:
                run.spend(steps * len(items))
                return selected
        return general(items, run)

    return select


def index_or_selection(inner: Code, item_slot: int, steps: int, try_first_item: bool) -> Suffix:
    """For brackets whose text does not tell: a trial evaluation that gives a number makes them an index."""
    select = selection(inner, item_slot, steps)

    def evaluate(items: Any, run: Run) -> Any:
        if type(items) is not list:
            return _not_a_list(items, run)
        if try_first_item and not items:
            return []
        run.spend(steps)
        run.locals[item_slot] = items[0] if try_first_item else MISSING
        warnings, run.warnings = run.warnings, None
        try:
            position = inner(run)
        finally:
            run.warnings = warnings
        return item_at(items, position, run) if type(position) in NUMBER_TYPES else select(items, run)

    return evaluate


def _not_a_list(value: Any, run: Run) -> None:
    run.warn("INVALID_TYPE", f"a filter or an index needs a list, but got {described(value)}")
