"""Runs an async function of a test module in a process of its own, which can be capped, starved or killed."""

import asyncio
import importlib
import json
import resource
import subprocess
import sys
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def spawn(function, *arguments):
    module = ".".join(Path(function.__code__.co_filename).relative_to(_ROOT).with_suffix("").parts)
    command = [sys.executable, "-u", "-m", "tests.children", module, function.__name__, json.dumps(arguments)]
    return subprocess.Popen(command, cwd=_ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def run_in_child(function, *arguments):
    """Fails with the child's output, unless it ends well."""
    with spawn(function, *arguments) as child:
        try:
            output, _ = child.communicate(timeout=100)
        finally:
            child.kill()
    assert child.returncode == 0, f"the child ended with {child.returncode}:\n{output}"


def cap(limit, amount):
    resource.setrlimit(limit, (amount, resource.getrlimit(limit)[1]))


if __name__ == "__main__":
    asyncio.run(getattr(importlib.import_module(sys.argv[1]), sys.argv[2])(*json.loads(sys.argv[3])))
