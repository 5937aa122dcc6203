"""What one expression and one evaluation may cost."""

from msgspec import Struct


class FeelLimits(Struct, frozen=True):
    expression_bytes: int = 256 * 1024
    expression_nesting: int = 100
    steps: int = 5_000_000
    call_depth: int = 200
    value_bytes: int = 16 * 1024 * 1024
    pattern_seconds: float = 1.0


DEFAULT_LIMITS = FeelLimits()
