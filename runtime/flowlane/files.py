"""The files that a deployment or a lint is given."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from flowlane import arguments
from flowlane.core.resources import SUFFIXES, has_known_kind
from flowlane.limits import Limits
from flowlane.views.resource import Resource

__all__ = ["Source", "has_known_kind", "paths_in", "read_resources"]

Source = Resource | str | os.PathLike[str]


def read_resources(sources: Iterable[Source], limits: Limits) -> Iterator[Resource]:
    """A folder stands for the models, decisions and forms in it, at any depth."""
    for source in sources:
        if isinstance(source, Resource):
            content = source.content.encode() if isinstance(source.content, str) else source.content
            if not isinstance(content, bytes | bytearray):
                raise arguments.invalid(f"the content of {source.name} must be bytes, not {type(content).__name__}")
            yield Resource(arguments.text(source.name, "a resource's name"), bytes(content))
        elif isinstance(source, str | os.PathLike):
            for path in paths_in(Path(source)):
                yield _read(path, limits)
        else:
            raise arguments.invalid(f"give a path or a Resource(name, content), not {type(source).__name__}")


def paths_in(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    found = [
        each
        for each in sorted(path.rglob("*"))
        if each.suffix.lower() in SUFFIXES
        and each.is_file()
        and not any(part.startswith(".") for part in each.relative_to(path).parts)
    ]
    if not found:
        raise arguments.invalid(f"the folder {path} holds no .bpmn, .dmn or .form file")
    return found


def _read(path: Path, limits: Limits) -> Resource:
    try:
        with path.open("rb") as file:
            # One byte more than the limit is enough to have it refused.
            return Resource(arguments.readable(path.name), file.read(limits.resource_bytes + 1))
    except (OSError, ValueError) as error:
        if str(path).lstrip().startswith("<"):
            raise arguments.invalid("that is XML, not a path: pass Resource(name, content) instead") from None
        cause = getattr(error, "strerror", None) or error
        raise arguments.invalid(f"{arguments.readable(path)} cannot be read: {cause}") from None
