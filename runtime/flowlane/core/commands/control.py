"""Holds work back, and lets it go again: that of a job type, or of an instance."""

from typing import Any

from msgspec.structs import replace

from flowlane.core.catalog import Throttle
from flowlane.core.commands.instances import find_root
from flowlane.core.context import Context
from flowlane.core.signing import signed
from flowlane.core.suspension import set_suspended
from flowlane.errors import Rejected


def change_throttle(ctx: Context, job_type: str, changes: dict[str, Any]) -> None:
    throttles = ctx.catalog.throttles
    changed: Throttle | None = replace(throttles.get(job_type) or Throttle(job_type), **changes)
    if changed == Throttle(job_type):
        changed = None
    if changed != throttles.get(job_type):  # a program may well set it at each start
        ctx.changes.throttles[job_type] = changed
        if changed is None:
            del throttles[job_type]
        else:
            throttles[job_type] = changed


@signed
def suspend(ctx: Context, key: int) -> None:
    process = find_root(ctx, key, "suspend")
    if process.instance.root.is_suspended:
        raise Rejected("INVALID_STATE", f"instance {key} is suspended already")
    set_suspended(ctx, process, True)


@signed
def resume(ctx: Context, key: int) -> None:
    process = find_root(ctx, key, "resume")
    if not process.instance.root.is_suspended:
        raise Rejected("INVALID_STATE", f"instance {key} is not suspended")
    set_suspended(ctx, process, False)
