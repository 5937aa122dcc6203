"""The pytest plugin: the fixture `flowlane_engine`, and a summary of the paths that its engines took.

A run that does not use the fixture prints nothing more, and loads nothing more.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from flowlane.testing import Coverage, TestEngine

_COVERAGE = pytest.StashKey[list["Coverage"]]()
_WORKER_OUTPUT = "flowlane_coverage"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("flowlane")
    group.addoption("--flowlane-strict", action="store_true", help="a FEEL warning fails the test")
    group.addoption("--flowlane-reopen", action="store_true", help="reopen the database after every step")
    group.addoption("--flowlane-no-coverage", action="store_true", help="leave out the summary of path coverage")


@pytest.fixture(scope="session")
def flowlane_engine(pytestconfig: pytest.Config) -> Callable[..., "TestEngine"]:
    """Makes a `TestEngine`, as in `async with flowlane_engine("order.bpmn", workers=workers) as engine`."""
    from flowlane.testing import TestEngine

    option = pytestconfig.getoption
    on_coverage = None if option("flowlane_no_coverage") else partial(_add, pytestconfig)
    return partial(
        TestEngine, strict=option("flowlane_strict"), reopen=option("flowlane_reopen"), on_coverage=on_coverage
    )


def pytest_sessionfinish(session: pytest.Session) -> None:
    output = getattr(session.config, "workeroutput", None)  # only a worker of pytest-xdist has it
    if output is not None and _COVERAGE in session.config.stash:
        output[_WORKER_OUTPUT] = list(map(asdict, session.config.stash[_COVERAGE]))


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    for fields in getattr(node, "workeroutput", {}).get(_WORKER_OUTPUT, ()):
        from flowlane.testing import Coverage

        _add(node.config, Coverage(**fields))


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    if totals := config.stash.get(_COVERAGE, None):
        terminalreporter.section("flowlane path coverage")
        for coverage in sorted(totals, key=lambda each: (each.process_id, each.elements)):
            terminalreporter.write_line(str(coverage))


def _add(config: pytest.Config, coverage: "Coverage") -> None:
    totals = config.stash.setdefault(_COVERAGE, [])
    for place, total in enumerate(totals):
        if total._is_of_same_model(coverage):
            totals[place] = total | coverage
            return
    totals.append(coverage)
