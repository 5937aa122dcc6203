"""Why a call did not succeed. The text must hold no secret."""

from typing import Any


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
