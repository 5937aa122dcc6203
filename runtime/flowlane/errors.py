"""The exceptions that flowlane raises, and the two that handlers raise to it."""

from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from flowlane.views import Incident

RejectionCode = Literal["INVALID_ARGUMENT", "NOT_FOUND", "ALREADY_EXISTS", "INVALID_STATE", "RESOURCE_EXHAUSTED"]


class FlowlaneError(Exception):
    """The base of what the engine raises."""


class Rejected(FlowlaneError):
    """The call was refused and changed nothing."""

    def __init__(self, code: RejectionCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class VariableChanged(Rejected):
    """A variable no longer has the value that the caller expects, so reading it again may help."""


class StorageError(FlowlaneError):
    """The database cannot be opened, read or written. The engine keeps running, and the call can be repeated."""


class EngineUnavailable(FlowlaneError, RuntimeError):
    """The engine is not open, has stopped, or belongs to another process or event loop."""


class InternalError(FlowlaneError):
    """A bug in flowlane, or a damaged row, stopped this call, which changed nothing."""


class IncidentError(FlowlaneError):
    """The awaited instance has an incident. It stays active, and goes on when the incident is resolved."""

    def __init__(self, incident: "Incident") -> None:
        super().__init__(incident)
        self.incident = incident

    def __str__(self) -> str:
        incident = self.incident
        return (
            f"instance {incident.instance_key} has incident {incident.key} ({incident.error_type}) "
            f"at {incident.element_id!r}: {incident.message}"
        )


class InstanceTerminated(FlowlaneError):
    """The awaited instance was cancelled, or terminated by its caller."""

    def __init__(self, instance_key: int) -> None:
        super().__init__(instance_key)
        self.instance_key = instance_key

    def __str__(self) -> str:
        return f"instance {self.instance_key} was terminated, so it has no result"


class BpmnError(Exception):
    """Raise it in a handler to throw a BPMN error, for an error event of the model to catch."""

    def __init__(self, code: str, message: str = "", variables: Any = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.variables = variables

    def __str__(self) -> str:
        return f"{self.code}: {self.message}" if self.message else self.code


class JobFailure(Exception):
    """Raise it in a handler to fail the job with the given retries and back-off, where the defaults do not suit."""

    def __init__(
        self,
        message: str = "",
        *,
        retries: int | None = None,
        backoff: timedelta | float | None = None,
        variables: Any = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.retries = retries
        self.backoff = backoff
        self.variables = variables
