"""The built-in functions. Importing a module registers its functions."""

from flowlane_mappings.feel.builtins import booleans
from flowlane_mappings.feel.builtins.registry import BUILTINS

__all__ = ["BUILTINS", "booleans"]
