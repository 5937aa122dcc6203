"""Functions on contexts."""

from typing import Any

from flowlane_mappings.feel.builtins.registry import builtin
from flowlane_mappings.feel.errors import Mistake
from flowlane_mappings.feel.run import Run

Context = dict[str, Any]


@builtin("get value(context: context, key: string)", "get value(m: context, key: string)", walks_arguments=False)
def get_value(run: Run, context: Context, key: str) -> Any:
    run.spend_on_keys((key,))
    return context.get(key)


@builtin("get value(context: context, keys: list)", walks_arguments=False)
def get_nested_value(run: Run, context: Context, keys: list[Any]) -> Any:
    value: Any = context
    for key in _checked_keys(keys, run):
        value = value.get(key) if type(value) is dict else None
    return value


@builtin("get entries(context: context)", "get entries(m: context)")
def get_entries(run: Run, context: Context) -> list[Context]:
    run.spend(3 * len(context))
    return [{"key": key, "value": value} for key, value in context.items()]


@builtin("context(entries: list)")
def context_of(run: Run, entries: list[Any]) -> Context:
    if not all(type(entry) is dict and type(entry.get("key")) is str and "value" in entry for entry in entries):
        raise Mistake("every entry must be a context with a string `key` and a `value`")
    run.spend_on_keys([entry["key"] for entry in entries])
    return {entry["key"]: entry["value"] for entry in entries}


@builtin(
    "context put(context: context, key: string, value)",
    "put(context: context, key: string, value)",
    walks_arguments=False,
)
def context_put(run: Run, context: Context, key: str, value: Any) -> Context:
    run.spend(len(context))
    run.spend_on_keys((key,))
    return {**context, key: value}


@builtin("context put(context: context, keys: list, value)", walks_arguments=False)
def context_put_nested(run: Run, context: Context, keys: list[Any], value: Any) -> Any:
    levels = []
    for key in _checked_keys(keys, run):
        levels.append((context, key))
        inner = context.get(key)
        context = inner if type(inner) is dict else {}
    run.spend(3 * len(levels))
    for level, key in reversed(levels):
        value = context_put(run, level, key, value)
    return value


@builtin("context merge(contexts...)", "put all(contexts...)")
def context_merge(run: Run, contexts: list[Any]) -> Context:
    merged: Context = {}
    for context in contexts:
        if type(context) is not dict:
            raise Mistake("every item must be a context")
        run.spend_on_keys(context)
        merged.update(context)
    return merged


def _checked_keys(keys: list[Any], run: Run) -> list[str]:
    run.spend(len(keys))
    if not keys or not all(type(key) is str for key in keys):
        raise Mistake("the keys must be one or more strings")
    run.spend_on_keys(keys)
    return keys
