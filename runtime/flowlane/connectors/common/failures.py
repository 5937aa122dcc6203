"""Why a call did not succeed. The text must hold no secret."""

from typing import Any

from flowlane import FlowlaneError, Rejected


class CallFailed(Exception):
    """Another attempt may succeed."""

    def __init__(self, message: str, code: str | None = None, response: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.response = response

    def as_variable(self) -> dict[str, Any]:
        variables = {} if self.response is None else {"response": self.response}
        return {"code": self.code, "message": self.message, "type": type(self).__name__, "variables": variables}


class CallRefused(CallFailed):
    """Another attempt would end the same way."""


def as_failure(error: Exception) -> CallFailed:
    if isinstance(error, CallFailed):
        return error
    if isinstance(error, FlowlaneError):
        is_final = isinstance(error, Rejected) and error.code != "RESOURCE_EXHAUSTED"
        return (CallRefused if is_final else CallFailed)(f"{str(error)[:1].upper()}{str(error)[1:].rstrip('.')}.")
    return CallFailed(f"It met an unexpected {type(error).__name__}.")  # its text and traceback may quote a secret
