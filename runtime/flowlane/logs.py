"""Gives flowlane's loggers, which never raise.

Logging runs the application's filters, handlers and record factory. One that raises, say because it expects a request
id that the engine's own tasks lack, must not stop the engine half-way through answering its callers.
"""

import logging
import traceback
from contextlib import suppress
from typing import Any


class Logger(logging.LoggerAdapter[logging.Logger]):
    def log(self, level: int, msg: object, *args: object, **options: Any) -> None:
        try:
            self.logger.log(level, msg, *args, **options, stacklevel=2)
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:
            if logging.raiseExceptions:  # as logging itself reports a handler that fails
                with suppress(Exception):
                    traceback.print_exc()


def get_logger(name: str) -> Logger:
    return Logger(logging.getLogger(name))


def without_text(error: BaseException) -> str:
    """Its type and its traceback. Its text is left out of the log, since that may quote a variable."""
    return f"{type(error).__name__}:\n{''.join(traceback.format_tb(error.__traceback__))}"


def fields_of(job: Any) -> dict[str, Any]:
    """For the `extra` of a record about a job."""
    place = {name: getattr(job, name) for name in ("instance_key", "root_key", "process_id", "element_id")}
    return {**place, "job_key": job.key, "job_type": job.type, "attempt": job.attempt}
