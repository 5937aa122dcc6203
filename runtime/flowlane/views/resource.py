"""A file to deploy or to lint, for content that is not on a disk."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Resource:
    """A file's content. Its name ends in .bpmn, .dmn or .form, which tells its kind."""

    name: str
    content: bytes = field(repr=False)
