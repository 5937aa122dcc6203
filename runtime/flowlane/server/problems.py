"""Refusals as HTTP problem documents."""

import json

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Scope

from flowlane.server.conventions import Code, Refusal, TooManyAttempts, refusal_of

_STATUSES: dict[Code, int] = {
    "INVALID_ARGUMENT": 400,
    "UNAUTHORIZED": 401,
    "FORBIDDEN": 403,
    "NOT_FOUND": 404,
    "ALREADY_EXISTS": 409,
    "INVALID_STATE": 409,
    "INTERNAL": 500,
    "UNIMPLEMENTED": 501,
    "RESOURCE_EXHAUSTED": 503,
    "UNAVAILABLE": 503,
    "DEADLINE_EXCEEDED": 504,
}
_CODES = {status: code for code, status in _STATUSES.items()}
CHALLENGE = {"www-authenticate": 'Basic realm="flowlane", charset="UTF-8"'}


def status_of(code: Code) -> int:
    return _STATUSES[code]


class Problem(Response):
    media_type = "application/problem+json"

    def __init__(self, scope: Scope, error: Exception) -> None:
        headers = {"x-content-type-options": "nosniff"}
        if isinstance(error, HTTPException):
            status = error.status_code
            refusal = Refusal(_CODES.get(status, "INVALID_ARGUMENT"), error.detail)
            headers |= error.headers or {}
        elif isinstance(error, TooManyAttempts):
            refusal, status, headers["retry-after"] = error, 429, str(error.seconds)
        else:
            refusal = refusal_of(error)
            status = _STATUSES[refusal.code]
        self.code = refusal.code
        document = {"title": refusal.code, "status": status, "detail": refusal.message, "instance": scope["path"]}
        # Not msgspec, since the detail may quote a lone surrogate.
        body = json.dumps({"type": "about:blank", **document})
        super().__init__(body, status, headers | CHALLENGE if status == 401 else headers)
