"""What a job's headers make of a response or a failure: variables, a BPMN error or a failed job."""

import re
from collections.abc import Awaitable, Mapping
from functools import lru_cache
from typing import Any

from flowlane import BpmnError, Job, JobFailure, feel
from flowlane.connectors.common.failures import CallFailed, CallRefused, as_failure
from flowlane.connectors.common.inputs import as_text
from flowlane.connectors.common.secrets import Secrets

_PARAMETERS = {
    "bpmnError": ("code", "message", "variables"),
    "jobError": ("message", "variables", "retries", "timeout"),
    "ignoreError": ("variables",),
}
_OTHER_NAMES = {"errorCode": "code", "errorMessage": "message", "retryBackoff": "timeout"}
# Strings, quoted names and comments are matched only to be passed over.
_CALL = re.compile(rf'"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n]*|/\*.*?\*/|(?<![\w.])({"|".join(_PARAMETERS)})\s*\(', re.DOTALL)
_QUOTED_CHARACTERS = 500
_SECONDS = feel.compile('duration(text) / duration("PT1S")')


class Outcome:
    def __init__(self, job: Job) -> None:
        """A fault in the headers shows here, before the request can have had any effect."""
        self._job = job
        self._variable = job.headers.get("resultVariable", "").strip()
        self._result = _header_expression(job.headers, "resultExpression")
        self._error = _header_expression(job.headers, "errorExpression")
        backoff = job.headers.get("retryBackoff", "").strip()
        self._backoff = _seconds(backoff, "The header `retryBackoff`") if backoff else None

    async def of_call(self, call: Awaitable[dict[str, Any]], secrets: Secrets, what: str) -> dict[str, Any]:
        """`what` begins the text of a failure."""
        try:
            response = await call
        except Exception as error:
            failure = as_failure(error)
        else:
            return self.of_response(response)
        failure.message = secrets.hide(failure.message)
        return self.of_failure(failure, _summary(what, failure))

    def of_response(self, response: dict[str, Any]) -> dict[str, Any]:
        variables = {self._variable: response} if self._variable else {}
        if self._result:
            mapped = _evaluate(self._result, {**response, "response": response}, "resultExpression")
            if not isinstance(mapped, dict | None):
                raise _incident("The `resultExpression` must give a context, such as ={total: response.body.total}.")
            variables |= mapped or {}
        instead = self._judge({**response, **variables, "response": response, "error": None})
        return variables if instead is None else instead

    def of_failure(self, failure: CallFailed, summary: str) -> dict[str, Any]:
        error = failure.as_variable()
        instead = self._judge({"response": None, "error": error})
        if instead is None:
            retries = 0 if isinstance(failure, CallRefused) else None
            raise JobFailure(summary, retries=retries, backoff=self._backoff, variables={"error": error})
        return instead

    def _judge(self, variables: dict[str, Any]) -> dict[str, Any] | None:
        """Raises the error that the error expression gives, or gives the variables of an ignored one."""
        if self._error is None:
            return None
        verdict = _evaluate(self._error, {**variables, "job": {"retries": self._job.retries}}, "errorExpression")
        if verdict is None or verdict == {}:
            return None
        kind, given = _arguments(verdict)
        message, document, retries = given.get("message"), given.get("variables"), given.get("retries")
        if not isinstance(document, dict | None):
            raise _incident(f"In the `errorExpression`, the variables of {kind} must be a context.")
        if kind == "ignoreError":
            return document or {}
        text = "" if message is None else str(message)
        if kind == "bpmnError":
            if given.get("code") in (None, ""):
                return None  # as in Camunda, where `=bpmnError(error.code)` lets a success pass
            raise BpmnError(str(given["code"]), text, document)
        if retries is not None and type(retries) is not int:
            raise _incident("In the `errorExpression`, the retries of jobError must be a whole number.")
        backoff = _seconds(given.get("timeout") or "PT0S", "The back-off of jobError")
        raise JobFailure(text, retries=retries or 0, backoff=backoff, variables=document)


def _summary(what: str, failure: CallFailed) -> str:
    if failure.response is None:
        return f"{what} failed. {failure.message}"
    body = failure.response["body"]
    text = "" if body is None else as_text(body)[:_QUOTED_CHARACTERS]
    return f"{what} gave {failure.code} {failure.message}" + (f": {text}" if text else "")


def _arguments(verdict: Any) -> tuple[str, dict[str, Any]]:
    kind = verdict.get("errorType", "bpmnError") if isinstance(verdict, dict) else None
    if not isinstance(kind, str) or kind not in _PARAMETERS:
        raise _incident("The `errorExpression` must give null, bpmnError(...), jobError(...) or ignoreError(...).")
    given = verdict.get("arguments", verdict)
    if isinstance(given, dict):
        return kind, {_OTHER_NAMES.get(name, str(name)): value for name, value in given.items()}
    if not isinstance(given, list) or len(given) > len(_PARAMETERS[kind]):
        raise _incident(f"In the `errorExpression`, {kind} takes at most ({', '.join(_PARAMETERS[kind])}).")
    return kind, dict(zip(_PARAMETERS[kind], given, strict=False))


def _header_expression(headers: Mapping[str, str], name: str) -> feel.CompiledExpression | None:
    text = headers.get(name, "").strip().removeprefix("=").strip()
    try:
        return _compile(text) if text else None
    except feel.FeelError as error:
        raise _incident(f"The `{name}` is not valid FEEL: {error}") from None


@lru_cache(maxsize=256)
def _compile(text: str) -> feel.CompiledExpression:
    """A function written in FEEL cannot have optional parameters, so each call of ours becomes a context."""
    feel.compile(text)
    for call in reversed([match for match in _CALL.finditer(text) if match[1]]):
        start = call.end()
        closings = (end for end in range(start, len(text)) if text[end] == ")")
        end = next((end for end in closings if _parses(f"f({text[start:end]})")), None)
        if end is not None:
            listed, named = f"[{text[start:end]}]", f"{{{text[start:end]}}}"
            replacement = f'{{arguments: {listed if _parses(listed) else named}, errorType: "{call[1]}"}}'
            text = text[: call.start()] + replacement + text[end + 1 :]
    return feel.compile(text)


def _parses(text: str) -> bool:
    try:
        feel.compile(text)
    except feel.FeelError:
        return False
    return True


def _evaluate(expression: feel.CompiledExpression, variables: dict[str, Any], name: str) -> Any:
    try:
        return expression.evaluate(variables)
    except feel.FeelError as error:
        raise _incident(f"The `{name}` failed: {error}") from None


def _seconds(duration: Any, what: str) -> float:
    seconds = _SECONDS.evaluate({"text": duration})
    if seconds is None or seconds < 0:
        raise _incident(f"{what} must be an ISO 8601 duration such as PT30S, not {duration!r:.60}.")
    return float(seconds)


def _incident(message: str) -> JobFailure:
    return JobFailure(message, retries=0)
