"""What the scheduler logs. It never shows a variable's value, nor any text that might quote one."""

import traceback

from flowlane.core.context import Context
from flowlane.core.state import Incident
from flowlane.logs import get_logger

logger = get_logger("flowlane.scheduler")


def log_incidents(ctx: Context) -> None:
    for record in ctx.dirty.values():
        if isinstance(record, Incident) and not record.gone:
            element = record.element
            where = (element.node.id, element.instance.key, element.instance.definition.id)
            logger.warning("incident %d (%s) at %r in instance %d of %r", record.key, record.error_type, *where)


def log_bug(where: str, error: BaseException) -> None:
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("flowlane has met a bug of its own (%s in %s):\n%s", type(error).__name__, where, frames)
