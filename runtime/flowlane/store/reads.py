"""The statements behind queries of variables, scopes, history and deliveries."""

from collections.abc import Collection, Iterable

from flowlane.store.answers import live_document
from flowlane.store.search.kinds import ELEMENTS, upwards
from flowlane.store.sql import Row, Select, among, by_keys, columns, digest, exists, probe, shape

_EVENTS = columns("position instance_key time events")
_ACTIVE = "FROM element_instances WHERE instance_key = ? AND ended_at IS NULL AND phase <> 'QUEUED'"
# The outermost scope, whose variables outlast the instance, and the oldest elements that are active.
_SCOPES = f"""(
    SELECT key FROM instances WHERE key = ?
    UNION SELECT key FROM (SELECT key {_ACTIVE} ORDER BY key LIMIT ?) first_active
) s"""


def state_of(instance_key: int) -> Select:
    return Select(("state",), "FROM instances WHERE key = ?", (instance_key,))


def instances(keys: Iterable[int]) -> Select:
    names = columns("key root_key definition_key state started_at ended_at", "i")
    return by_keys(names, "FROM {rows} " + probe("instances", "i", "i.key = r.key"), keys)


def source(definition_key: int) -> Select:
    rest = "FROM definitions t JOIN resources f ON f.key = t.resource_key WHERE t.key = ?"
    return Select(("f.content",), rest, (definition_key,))


def document(id: str, now: int, with_content: bool) -> Select:
    names = ("d.reference", "d.content")[: 1 + with_content]
    return Select(names, f"FROM documents d WHERE {live_document('?', '?', '?')}", (digest(id), id, now))


def readable_scope(key: int) -> Select:
    """Gives a row if the key is that of an instance or of an active element."""
    rest = "FROM element_instances WHERE key = ? AND (ended_at IS NULL OR parent_scope_key IS NULL)"
    return Select(("key",), rest, (key,))


def variables(scope_key: int, *, local: bool) -> list[Select]:
    """Gives the variables, with the nearest holder of a name last, and the items that loops have set in them."""
    in_scope = "scope_key = ?" if local else among("scope_key", upwards("?"))
    # A scope's key is lower than any inside it.
    held = f"FROM variable_instances WHERE {in_scope} ORDER BY scope_key, key"
    items = f"FROM loop_items WHERE {in_scope} AND variable_key > 0"
    return [
        Select(columns("key name value"), held, (scope_key,)),
        Select(columns("variable_key place value"), items, (scope_key,)),
    ]


def named_variables(scopes_and_names: list[Row]) -> Select:
    rest = "FROM {rows} " + probe("variable_instances", "v", "v.scope_key = r.key AND v.name = r.name")
    return Select(columns("scope_key name value", "v"), rest, (), shape("key, name:text"), scopes_and_names)


def lists_being_filled(variable_keys: Collection[int]) -> list[Select]:
    """Gives those of the variables in which a loop has set items, and the items."""
    found = "FROM {rows} " + probe("variable_instances", "v", "v.key = r.key")
    items = ("loop_items", "l", "l.scope_key = v.scope_key AND l.variable_key = v.key")
    return [
        by_keys(columns("key value", "v"), f"{found} WHERE {exists(*items)}", variable_keys),
        by_keys(columns("variable_key place value", "l"), f"{found} {probe(*items)}", variable_keys),
    ]


def scopes(instance_key: int, most: int, element_fields: Iterable[str]) -> list[Select]:
    """Gives the scopes, their variables and items, what they called, their numbers of children, the last position."""
    key = instance_key

    def of_scopes(names: tuple[str, ...], table: str, column: str, order: str = "") -> Select:
        return Select(names, f"FROM {_SCOPES} {probe(table, 't', f't.{column} = s.key')} {order}", (key, key, most))

    called = "root_key = (SELECT root_key FROM instances WHERE key = ?) AND ended_at IS NULL AND parent_key = ?"
    children = f"{_ACTIVE} AND parent_scope_key IN (SELECT key FROM {_SCOPES}) GROUP BY parent_scope_key"
    element_columns = tuple(ELEMENTS.fields[name].column for name in element_fields)
    return [
        of_scopes(element_columns, "element_instances", "key", "ORDER BY t.key"),
        of_scopes(columns("key scope_key name value", "t"), "variable_instances", "scope_key"),
        of_scopes(columns("variable_key place value", "t"), "loop_items", "scope_key"),
        Select(columns("caller_key key"), f"FROM instances WHERE {called}", (key, key)),
        Select(("parent_scope_key", "count(*)"), children, (key, key, key, most)),
        Select(("max(position)",), "FROM history WHERE instance_key = ?", (key,)),
    ]


def history_after(instance_key: int | None, position: int, rows: int) -> Select:
    of_instance, keys = ("", ()) if instance_key is None else ("AND instance_key = ?", (instance_key,))
    rest = f"FROM history WHERE position > ? {of_instance} ORDER BY position LIMIT ?"
    return Select(_EVENTS, rest, (position, *keys, rows))


def history_before(instance_key: int, position: int, rows: int) -> Select:
    """Gives the latest first."""
    rest = "FROM history WHERE instance_key = ? AND position < ? ORDER BY position DESC LIMIT ?"
    return Select(_EVENTS, rest, (instance_key, position, rows))


def deliveries(message_keys: Iterable[int]) -> Select:
    names = columns("message_key process_id instance_key element_id delivered_at", "d")
    rest = f"FROM {{rows}} {probe('deliveries', 'd', 'd.message_key = r.key')} ORDER BY d.delivered_at, d.instance_key"
    return by_keys(names, rest, message_keys)
