import pytest

from flowlane.testing import TestEngine
from tests.examples.programs import EXAMPLES, assert_in_order, narration

pytestmark = pytest.mark.anyio


def test_the_narration(tmp_path):
    assert_in_order(
        narration("variable_scopes", tmp_path),
        "The task sees {'x': 'task'}",
        "x = 'nearest' in the task (API)",
        "y = 'new' in the instance (API)",
        "y = 'local' in the sub-process (API)",
        "nothing is written",
        "x = 'result' in the task (JOB)",
        "z = 'result' in the instance (JOB)",
        "xOfSubProcess = 'sub-process' in the instance (MAPPING)",
        "What is left: {'x': 'instance', 'y': 'new'",
    )


async def test_no_inner_x_reaches_the_instance_unless_it_is_mapped():
    async with TestEngine(EXAMPLES / "variable_scopes") as engine:
        engine.mock("work", returns={"x": "lost", "y": "kept"})
        assert await engine.run("scopes") == {"y": "kept", "xOfSubProcess": "sub-process"}
