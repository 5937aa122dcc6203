"""`flowlane.lint`."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from flowlane import arguments
from flowlane.core.resources import compile_file
from flowlane.errors import Rejected
from flowlane.files import Source, paths_in, read_resources
from flowlane.limits import Limits
from flowlane.views.resource import Resource
from flowlane.workers import Workers
from flowlane.workers.hosting import HandlerHost

if TYPE_CHECKING:
    from flowlane_bpmn.lint import LintFinding


def lint(*resources: Source, workers: Workers | HandlerHost | None = None) -> "list[LintFinding]":
    """Finds what deploys but goes wrong later, in files, folders or `Resource`s, which are judged together.

    With `workers`, a `Workers` or an engine, it also finds the job types that have no handler.
    """
    return lint_with(resources, workers, only_connectors=False)


def lint_with(
    resources: tuple[Source, ...], workers: Workers | HandlerHost | None, *, only_connectors: bool
) -> "list[LintFinding]":
    """With `only_connectors`, the workers say nothing of the application's own job types."""
    from flowlane_bpmn.lint import LintFinding, lint_files
    from flowlane_mappings.documents import DocumentError, check_encoding

    if not resources:
        raise arguments.invalid("there is nothing to lint: name at least one file")
    limits = Limits()
    models, findings = [], []
    for file in dict.fromkeys(_named_as_given(resources, limits)):
        is_model = file.name.lower().endswith((".bpmn", ".xml")) and len(file.content) <= limits.resource_bytes
        try:
            if is_model:
                warning = check_encoding(file.content, is_xml=True)
                models.append((file.name, file.content))
            else:  # of decisions and forms, lint knows only whether they deploy
                warning = compile_file(file.name, file.content, limits).warning
        except DocumentError as error:
            findings.append(LintFinding("deployment", "error", file.name, error.line, None, error.message))
        except Rejected as refusal:
            findings += [LintFinding("deployment", "error", file.name, *fault) for fault in _faults(file, refusal)]
        else:
            if warning:
                findings.append(LintFinding("guessed-encoding", "warning", file.name, 1, None, warning))
    job_types = None if workers is None else {*workers.job_types, *workers._inbound}
    return lint_files(models, job_types=job_types, only_connectors=only_connectors) + findings


def _named_as_given(sources: tuple[Source, ...], limits: Limits) -> Iterator[Resource]:
    """A finding bears the whole path, so that an editor can go to it."""
    for source in sources:
        if isinstance(source, str | os.PathLike):
            for path in paths_in(Path(source)):
                [file] = read_resources([path], limits)
                yield Resource(arguments.readable(path), file.content)
        else:
            yield from read_resources([source], limits)


def _faults(file: Resource, refusal: Rejected) -> Iterator[tuple[int, None, str]]:
    for fault in f"\n{refusal}".split(f"\n{file.name}:"):
        if found := re.fullmatch(r"(?:(\d+):)?\s*(\S.*)", fault, re.DOTALL):
            yield int(found[1] or 1), None, found[2]
