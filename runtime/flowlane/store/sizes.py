"""Keeps count of the memory that a root's values take, from their JSON as they are saved and loaded."""

from flowlane.core.state import Element, Root
from flowlane_mappings.values import memory_bytes


def count_value(root: Root, variable_key: int, json: bytes) -> None:
    size = memory_bytes(json)
    root.value_bytes += size - root.value_sizes.get(variable_key, 0)
    root.value_sizes[variable_key] = size


def count_item(root: Root, scope_key: int, json: bytes) -> None:
    size = memory_bytes(json)
    root.value_bytes += size
    root.value_sizes[scope_key] = root.value_sizes.get(scope_key, 0) + size


def uncount_values(ended: Element) -> None:
    root = ended.instance.root
    root.value_bytes -= root.value_sizes.pop(ended.key, 0)
    for variable in ended.variables.values():
        root.value_bytes -= root.value_sizes.pop(variable.key, 0)
