"""Keeps the list of the keys that stored values may be sealed with, so that a process which lacks one can tell.

A key is entered in the commit that first uses it. To remove one, `reencrypt` marks it as retiring, reseals every value,
and then removes it only if it still has that mark. Any commit that seals with it meanwhile takes the mark away.
"""

from collections.abc import Sequence
from typing import Any

from flowlane.core.context import Context

IN_USE = 0


def use_key(ctx: Context, id: int) -> None:
    if ctx.catalog.encryption_keys.get(id) != IN_USE:
        ctx.catalog.encryption_keys[id] = ctx.changes.encryption_keys[id] = IN_USE


def retire_others(ctx: Context, current_id: int) -> dict[int, int]:
    """Gives the marks, by key."""
    use_key(ctx, current_id)
    keys = ctx.catalog.encryption_keys
    for id, mark in keys.items():
        if id != current_id and mark == IN_USE:
            keys[id] = ctx.changes.encryption_keys[id] = ctx.next_key()
    return {id: mark for id, mark in keys.items() if id != current_id}


def reseal(ctx: Context, rows: Sequence[Sequence[Any]]) -> None:
    ctx.changes.resealed += rows


def remove_retired(ctx: Context, marks: dict[int, int]) -> list[int]:
    """Gives the keys that have been used again."""
    keys = ctx.catalog.encryption_keys
    for id, mark in marks.items():
        if keys.get(id) == mark:
            del keys[id]
            ctx.changes.encryption_keys[id] = None
    return [id for id in marks if id in keys]
