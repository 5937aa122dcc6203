"""Runs the examples on every page of the documentation, and follows its links.

A page's `python` blocks run in order and in one namespace, with top-level `await` allowed. Between them, in the page's
order, run the `$ ` lines of its `console` blocks, which must exit 0; the lines of one block share a shell. All of it
happens in a process of the page's own, in a temporary folder that holds a copy of `examples/`. Other blocks do not run.
"""

import ast
import asyncio
import inspect
import os
import re
import shutil
import signal
import subprocess
import sys
import types
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted(page for pattern in ("README.md", "docs/*.md", "examples/**/README.md") for page in ROOT.glob(pattern))
SECONDS_PER_PAGE = 100

FENCED = re.compile(r"^(?P<indent> *)```(?P<language>\w*)[^\n]*\n(?P<code>.*?)^(?P=indent)```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)$", re.M)
LINK = re.compile(r"\]\(([^)\s]+)\)|(?:src|href)=\"([^\"]+)\"")


def runnable_blocks(page):
    """Each as its language, the number of the line before its first, and its code."""
    text = page.read_text(encoding="utf-8")
    return [
        (
            block["language"],
            text.count("\n", 0, block.start("code")),
            re.sub(f"(?m)^{block['indent']}", "", block["code"]),
        )
        for block in FENCED.finditer(text)
        if block["language"] in ("python", "console")
    ]


async def run_blocks(page):
    # A real module, since dataclasses and pydantic look a class's module up by name.
    module = sys.modules["page"] = types.ModuleType("page")
    for language, line, code in runnable_blocks(page):
        if language == "console":
            shell = await asyncio.create_subprocess_exec(
                "bash", "-exo", "pipefail", "-c", "\n".join(COMMAND.findall(code))
            )
            if await shell.wait():
                sys.exit(f"{page}:{line}: a command of this block exited with {shell.returncode}")
            continue
        compiled = compile("\n" * line + code, page, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        if compiled.co_flags & inspect.CO_COROUTINE:
            await eval(compiled, vars(module))
        else:  # off the loop, as in a script: it may call asyncio.run or use a BlockingEngine
            await asyncio.to_thread(exec, compiled, vars(module))


def run_page(page, folder):
    """Gives the exit status and all that was printed."""
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("__pycache__", "*.db*"))
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FLOWLANE_")}
    environment["PATH"] = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    log = folder.with_suffix(".log")
    with log.open("w") as output:
        process = subprocess.Popen(
            [sys.executable, "-P", __file__, page],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    with suppress(subprocess.TimeoutExpired):
        process.wait(SECONDS_PER_PAGE)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    return process.wait(), log.read_text(encoding="utf-8", errors="replace")


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    broken = []
    for link in map("".join, LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page)))):
        if re.match(r"[a-z]+:", link):
            continue
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    return broken


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", list(filter(runnable_blocks, PAGES)), ids=name)
def test_the_examples_run(page, tmp_path):
    status, output = run_page(page, tmp_path / "page")
    assert status == 0, output


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_lead_somewhere(page):
    assert broken_links(page) == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```python\nx = 1\n```\n\n```python\nimport asyncio\nawait asyncio.sleep(0)\nassert x == 2\n```\n", "line 8"),
        ("```console\n$ false\n$ true\n```\n", "exited with 1"),
    ],
)
def test_a_broken_example_is_noticed(text, complaint, tmp_path):
    page = tmp_path / "broken.md"
    page.write_text(text)
    status, output = run_page(page, tmp_path / "page")
    assert status != 0
    assert complaint in output


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `top`\n[a](#the-top) [b](page.md#bottom) ![c](gone.svg) [d](https://example.com) `[e](f)`")
    assert broken_links(page) == ["page.md#bottom", "gone.svg"]


if __name__ == "__main__":
    sys.path.insert(0, os.getcwd())
    asyncio.run(run_blocks(Path(sys.argv[1])))
