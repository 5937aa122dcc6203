import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.examples.programs import EXAMPLES


@contextmanager
def running(folder):
    program = EXAMPLES / "support_agent" / "main.py"
    with subprocess.Popen([sys.executable, program], cwd=folder, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child
        finally:
            child.kill()


def read_until(child, words):
    lines = [child.stdout.readline()]
    while words not in lines[-1]:
        assert lines[-1], lines
        lines.append(child.stdout.readline())
    return lines


@pytest.mark.parametrize(
    ("killed_at", "approved", "ending"),
    [
        ("wants it refunded", "true", "Paying 39.90 for ORD-7.\nThe answer: Your money is on its way.\n"),
        ("waits for an approval", "false", "The answer: I am sorry, we cannot refund it.\n"),
    ],
)
def test_the_conversation_survives_a_kill(tmp_path, killed_at, approved, ending):
    with running(tmp_path) as first:
        read_until(first, killed_at)
    with running(tmp_path) as second:
        *repeated, waiting = read_until(second, "waits for an approval")
        assert repeated in ([], ["The model wants it refunded.\n"] * (killed_at == "wants it refunded"))
        command = waiting.partition(": ")[2].replace("true", approved).split()
        subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, check=True, capture_output=True)
        assert (second.stdout.read(), second.wait()) == (ending, 0)
