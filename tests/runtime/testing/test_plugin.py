import os
import subprocess
import sys

import pytest

from tests.models import bpmn, process

MODEL = """
    <startEvent id="start"/><exclusiveGateway id="size" default="size_small"/>
    <endEvent id="small"/><endEvent id="large"/><endEvent id="huge"/>
    start -> size -> small
    size -> huge if =amount > 1000
    size -> large if =amount > 10 or express = true
"""
TESTS = """
import pytest
from flowlane.testing import TestEngine

pytestmark = pytest.mark.anyio

@pytest.fixture
def anyio_backend():
    return "asyncio"

@pytest.mark.parametrize("amount", [1, 20])
async def test_order(flowlane_engine, amount, pytestconfig):
    async with flowlane_engine("order.bpmn") as engine:
        await engine.run("order", {"amount": amount})
        assert bool(engine.reopenings) == pytestconfig.getoption("flowlane_reopen")
"""
SUMMARY = "order: 77% (4 of 5 elements, 3 of 4 flows)\n  never reached: huge\n  never taken: size_huge\n"


@pytest.fixture
def run_pytest(tmp_path):
    (tmp_path / "order.bpmn").write_bytes(bpmn(process(MODEL, "order")))

    def run(tests, *options):
        (tmp_path / "test_it.py").write_text(tests)
        plugins = [
            "-p",
            "flowlane.testing.plugin",
            "-p",
            "anyio.pytest_plugin",
            "-W",
            "error::pytest.PytestCollectionWarning",
        ]
        environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": ""}
        command = [sys.executable, "-m", "pytest", *plugins, *options]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout

    return run


@pytest.mark.parametrize("options", [["--flowlane-reopen"], ["-p", "xdist.plugin", "-n", "2", "--dist", "load"]])
def test_the_summary_adds_up_the_paths_of_all_tests(run_pytest, options):
    output = run_pytest(TESTS, *options)
    assert SUMMARY in output
    assert "2 passed" in output


def test_strict_mode_can_be_turned_on_for_a_run(run_pytest):
    output = run_pytest(TESTS, "--flowlane-strict", "--flowlane-no-coverage")
    assert "ExpressionWarning" in output
    assert "path coverage" not in output


def test_a_project_that_does_not_use_it_is_not_disturbed(run_pytest):
    output = run_pytest("import sys\ndef test_it():\n    assert 'flowlane.testing.engine' not in sys.modules")
    assert "1 passed" in output
    assert "path coverage" not in output
