"""What the scheduler logs. It never shows a variable's value, nor any text that might quote one."""

import traceback

from flowlane.core.context import Context
from flowlane.core.state import Incident
from flowlane.logs import get_logger

logger = get_logger("flowlane.scheduler")


def log_incidents(ctx: Context) -> None:
    for record in ctx.dirty.values():
        if isinstance(record, Incident) and not record.gone:
            element, job = record.element, record.job
            instance = element.instance
            fields = {
                "incident_key": record.key,
                "error_type": record.error_type,
                "element_id": element.node.id,
                "instance_key": instance.key,
                "process_id": instance.definition.id,
                "root_key": instance.root.key,
                "job_key": job and job.key,
                "job_type": job and job.type,
            }
            facts = list(fields.values())[:5]
            logger.error("incident %d (%s) at %r in instance %d of %r", *facts, extra=fields)


def log_bug(where: str, error: BaseException) -> None:
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error("flowlane has met a bug of its own (%s in %s):\n%s", type(error).__name__, where, frames)
