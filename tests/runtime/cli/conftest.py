import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from flowlane.cli import main
from tests.runtime.cli.files import ORDER, write_model


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class CommandLine:
    """Runs commands in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments, status=0):
        self._capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main([str(each) for each in arguments])
        outcome = Outcome(exit.value.code, *self._capsys.readouterr())
        assert outcome.status == status, outcome
        return outcome

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).out)

    def refusal(self, *arguments, status=1):
        outcome = self(*arguments, status=status)
        assert outcome.out == ""
        return outcome.err


@pytest.fixture
def flowlane(tmp_path, monkeypatch, capsys):
    """The command line in an empty folder, but for order.bpmn."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in ("FLOWLANE_DB", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    write_model("order.bpmn", ORDER, "order")
    yield CommandLine(capsys)
    for name, module in list(sys.modules.items()):
        if Path(vars(module).get("__file__") or os.sep).is_relative_to(tmp_path):
            del sys.modules[name]


@pytest.fixture
def spawn(flowlane):
    """Starts a command as a process of its own, in the same folder."""
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "flowlane", *map(str, arguments)]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
