"""docs/feel.md lists exactly the functions that exist, and its examples hold."""

import json
import re
import runpy
from pathlib import Path

import pytest
from msgspec.structs import fields

from flowlane import Limits, feel
from flowlane_mappings.feel import FeelLimits
from flowlane_mappings.feel.builtins import BUILTINS

PAGE = (Path(__file__).parents[3] / "docs" / "feel.md").read_text(encoding="utf-8")
FUNCTIONS = PAGE.partition("\n## Functions\n")[2].partition("\n## ")[0]
ROWS = re.findall(r"(?m)^\| (`.+`) \| `(.+)` \| `(.+)` \|$", FUNCTIONS)
EXAMPLES = [
    *(line.rsplit("  // ", 1) for block in re.findall(r"(?s)```feel\n(.*?)```", PAGE) for line in block.splitlines()),
    *((example, result) for _, example, result in ROWS),
]


def test_every_form_of_every_function_is_listed() -> None:
    listed = [signature for signatures, _, _ in ROWS for signature in re.findall(r"`(.+?)`", signatures)]
    existing = [re.sub(r": [^,)]+", "", form.signature) for forms in BUILTINS.values() for form in forms]
    assert sorted(listed) == sorted(existing)


def test_every_limit_is_listed() -> None:
    # Users set them through `Limits`, where some have a prefix.
    listed = {name.removeprefix("evaluation_") for name in Limits.__dataclass_fields__ if f"| `{name}` |" in PAGE}
    assert listed == {limit.name for limit in fields(FeelLimits)}


@pytest.mark.parametrize(("example", "result"), EXAMPLES)
def test_example(example: str, result: str) -> None:
    assert repr(feel.evaluate(example)) == repr(json.loads(result))


def test_the_python_example_runs(tmp_path: Path) -> None:
    [source] = re.findall(r"(?s)```python\n(.*?)```", PAGE)
    script = tmp_path / "example.py"
    script.write_text(source, encoding="utf-8")
    assert runpy.run_path(str(script))["is_large"].evaluate({"order": {"total": 1}}) is False
