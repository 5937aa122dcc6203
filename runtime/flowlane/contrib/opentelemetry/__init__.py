"""Traces and metrics through OpenTelemetry's API."""

try:
    import opentelemetry.trace  # noqa: F401
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        'tracing needs an extra. In a clone of flowlane, run: pip install ".[opentelemetry]"', name="opentelemetry"
    ) from None

from flowlane.contrib.opentelemetry.instrumentation import instrument

__all__ = ["instrument"]
