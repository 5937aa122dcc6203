"""FEEL in Camunda's dialect: text is parsed once and compiled to closures, which run within limits."""

from flowlane_mappings.feel.comparison import equal
from flowlane_mappings.feel.errors import FeelError, FeelSyntaxError, FeelWarning
from flowlane_mappings.feel.expression import (
    Expression,
    UnaryTests,
    compile_attribute,
    compile_expression,
    compile_unary_tests,
    constant,
)
from flowlane_mappings.feel.inspection import CallArgument, call_arguments, keys_given, paths_read
from flowlane_mappings.feel.json_values import to_json
from flowlane_mappings.feel.limits import DEFAULT_LIMITS, FeelLimits
from flowlane_mappings.feel.run import Variables
from flowlane_mappings.feel.temporal import Date, DateTime, DayTimeDuration, Time, YearMonthDuration
from flowlane_mappings.feel.values import Function, type_name

__all__ = [
    "DEFAULT_LIMITS",
    "CallArgument",
    "Date",
    "DateTime",
    "DayTimeDuration",
    "Expression",
    "FeelError",
    "FeelLimits",
    "FeelSyntaxError",
    "FeelWarning",
    "Function",
    "Time",
    "UnaryTests",
    "Variables",
    "YearMonthDuration",
    "call_arguments",
    "compile_attribute",
    "compile_expression",
    "compile_unary_tests",
    "constant",
    "equal",
    "keys_given",
    "paths_read",
    "to_json",
    "type_name",
]
