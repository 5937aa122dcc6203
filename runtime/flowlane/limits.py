"""The bounds on what a model or a caller can make the engine do."""

from dataclasses import dataclass, fields

from flowlane_mappings.feel import FeelLimits

_KIB, _MIB = 2**10, 2**20
# Past this, Python's stack and SQLite's JSON functions give out before the limit does.
_DEEPEST_VARIABLES = 800


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """A refusal or an incident names the limit that was passed."""

    resource_bytes: int = 16 * _MIB
    xml_nesting: int = 200
    variables_bytes: int = 4 * _MIB
    variables_nesting: int = 200
    expression_bytes: int = 256 * _KIB
    expression_nesting: int = 100
    evaluation_steps: int = 5_000_000
    evaluation_call_depth: int = 200
    evaluation_value_bytes: int = 16 * _MIB
    pattern_seconds: float = 1.0
    iterations: int = 100_000
    call_depth: int = 1_000
    steps_without_wait: int = 10_000_000
    queued_commands: int = 10_000
    cached_instances: int = 2_000
    cache_bytes: int = 256 * _MIB
    lock_seconds: float = 30.0
    queued_bytes: int = 64 * _MIB
    lost_leases: int | None = None
    document_bytes: int = 10 * _MIB

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if value is not field.default and not value > 0:
                raise ValueError(f"the limit `{field.name}` must be above zero")
        if self.variables_nesting > _DEEPEST_VARIABLES:
            raise ValueError(f"the limit `variables_nesting` can be at most {_DEEPEST_VARIABLES}")


def feel_limits(limits: Limits) -> FeelLimits:
    return FeelLimits(
        expression_bytes=limits.expression_bytes,
        expression_nesting=limits.expression_nesting,
        steps=limits.evaluation_steps,
        call_depth=limits.evaluation_call_depth,
        value_bytes=limits.evaluation_value_bytes,
        pattern_seconds=limits.pattern_seconds,
    )
