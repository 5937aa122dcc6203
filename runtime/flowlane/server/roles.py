"""Who has which role."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

from flowlane.server.setup_error import SetupError
from flowlane_mappings.documents import DocumentError, read_text
from flowlane_mappings.spelling import did_you_mean

RoleName = Literal["viewer", "clerk", "client", "operator", "admin"]
_NAMES = get_args(RoleName)


@dataclass(frozen=True, slots=True)
class Role:
    """A clerk is offered the tasks of their `groups`."""

    name: RoleName
    groups: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.name not in _NAMES:
            hint = did_you_mean(str(self.name), _NAMES) or f"There are {', '.join(_NAMES)}"
            raise SetupError(f"there is no role {self.name!r}. {hint}")
        if not isinstance(self.groups, list | tuple) or not all(isinstance(each, str) and each for each in self.groups):
            raise SetupError('groups must be a list of names, as in groups = ["finance"]')


def read_roles(path: str | PathLike[str]) -> dict[str, Role]:
    """Reads a TOML file with a table `[name]` for each user or client, which has its `role` and any `groups`."""
    try:
        tables = tomllib.loads(read_text(Path(path).read_bytes()))
    except (OSError, DocumentError, tomllib.TOMLDecodeError) as error:
        raise SetupError(f"the roles in {str(path)!r} cannot be read: {getattr(error, 'strerror', error)}") from None
    if not tables:
        raise SetupError(f"{str(path)!r} lists nobody, so nobody could do anything. Add a table [name] with a role")
    roles = {}
    for name, table in tables.items():
        place = f"in {str(path)!r}, [{name}]"
        if not isinstance(table, dict) or "role" not in table or table.keys() - {"role", "groups"}:
            raise SetupError(
                f'{place} must be a table with `role`, and at most `groups` besides. Quote a name with a dot: ["a.b"]'
            )
        try:
            roles[name] = Role(table["role"], table.get("groups", ()))
        except SetupError as error:
            raise SetupError(f"{place}: {error}") from None
    return roles
