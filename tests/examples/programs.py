"""Runs an example's program as a user would."""

import os
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def narration(example, empty_folder):
    """What the program prints, which must leave nothing in its working folder or among the temporary files."""
    finished = subprocess.run(
        [sys.executable, EXAMPLES / example / "main.py"],
        cwd=empty_folder,
        env=os.environ | {"TMPDIR": str(empty_folder)},
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr
    assert list(empty_folder.iterdir()) == []
    return finished.stdout


def assert_in_order(text, *phrases):
    for phrase in phrases:
        assert phrase in text
        text = text.partition(phrase)[2]
