"""The pytest plugin: its fixtures, and a summary of the paths that their engines took.

A run that uses none of them prints nothing more, and loads nothing more.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from flowlane.testing import BlockingTestEngine, Coverage, TestEngine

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

    return partial(TestEngine, **_options(pytestconfig))


@pytest.fixture(scope="session")
def flowlane_blocking_engine(pytestconfig: pytest.Config) -> Callable[..., "BlockingTestEngine"]:
    """Makes a `BlockingTestEngine`, as in `with flowlane_blocking_engine("order.bpmn") as engine`."""
    from flowlane.testing import BlockingTestEngine

    return partial(BlockingTestEngine, **_options(pytestconfig))


@pytest.fixture
def flowlane_override(
    flowlane_blocking_engine: Callable[..., "BlockingTestEngine"],
) -> Iterator[Callable[..., "BlockingTestEngine"]]:
    """`flowlane_override(engine, "order.bpmn")` gives an open `BlockingTestEngine` with that engine's handlers.

    It stands in for the engine until the test ends.
    """
    with ExitStack() as stack:

        def override(engine: Any, *resources: Any, **options: Any) -> "BlockingTestEngine":
            test_engine = flowlane_blocking_engine(*resources, **{"workers": engine, **options})
            stack.enter_context(engine.override(test_engine))  # it lasts longer, for the handlers that run on leaving
            return stack.enter_context(test_engine)

        yield override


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


def _options(config: pytest.Config) -> dict[str, Any]:
    on_coverage = None if config.getoption("flowlane_no_coverage") else partial(_add, config)
    return {
        "strict": config.getoption("flowlane_strict"),
        "reopen": config.getoption("flowlane_reopen"),
        "on_coverage": on_coverage,
    }


def _add(config: pytest.Config, coverage: "Coverage") -> None:
    totals = config.stash.setdefault(_COVERAGE, [])
    for place, total in enumerate(totals):
        if total._is_of_same_model(coverage):
            totals[place] = total | coverage
            return
    totals.append(coverage)
