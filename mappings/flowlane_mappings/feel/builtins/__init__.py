"""The built-in functions. Importing a module registers its functions."""

from flowlane_mappings.feel.builtins import (  # noqa: F401
    booleans,
    contexts,
    conversions,
    dates,
    lists,
    numeric,
    patterns,
    ranges,
    statistics,
    strings,
)
from flowlane_mappings.feel.builtins.registry import BUILTINS

__all__ = ["BUILTINS"]
