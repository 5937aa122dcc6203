"""What holds for every command."""

import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from flowlane.cli.app import app
from tests.runtime.cli.files import ONE_JOB, write_model

NEEDING_A_DATABASE = [
    "start p",
    "publish paid A",
    "signal go",
    "complete 1",
    "work",
    "instances",
    "show 1",
    "why 1",
    "incidents",
    "events",
    "stats",
    "set 1 a=1",
    "resolve --all",
    "cancel 1",
    "migrate 1",
    "backup copy.db",
    "prune --older-than 1d",
    "delete 1",
    "compact",
    "throttle",
    "suspend 1",
    "resume 1",
    "reencrypt",
]
HOSTILE = "[red]x[/red] [/oops] :smile: \x1b]0;title\x07\x9b2J\u202e\r"


def test_every_command_takes_json_and_has_help(flowlane):
    commands = typer.main.get_command(app).commands
    others = {"init", "run", "deploy", "serve", "lint", "feel"}
    assert set(commands) == {line.split()[0] for line in NEEDING_A_DATABASE} | others
    for name, command in commands.items():
        assert any("--json" in each.opts for each in command.params), name
        assert "Usage" in flowlane(name, "--help").out


@pytest.mark.parametrize("line", NEEDING_A_DATABASE)
def test_only_run_deploy_and_serve_create_the_database(flowlane, line):
    assert "there is no database flowlane.db" in flowlane.refusal(*line.split())
    assert [path.name for path in Path().iterdir()] == ["order.bpmn"]


@pytest.mark.parametrize(
    "line",
    [
        "frobnicate",
        "show",
        "show abc",
        "why",
        "why 1 --business-id A",
        "resolve",
        "resolve 1 --all",
        "resolve 1 --job-type a",
        "resolve 1 --retries 0",
        "migrate --all",
        "migrate 1 --map a",
        "set 1",
        "set 1 a",
        "delete",
        "start p --var =1",
        "start p --var a={b:1}",
        "publish a b --ttl soon",
        "publish a b --ttl P1M",
        "publish a b --ttl 99999999999999999999d",
        "prune --older-than 30",
        "prune --older-than=-1d",
        "instances --state open",
        "instances --db=",
    ],
)
def test_wrong_usage_has_status_2(flowlane, line):
    assert flowlane.refusal(*line.split(), status=2)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("deploy nothing.bpmn", "there is no file nothing.bpmn"),
        ("deploy notes.txt", "notes.txt"),
        ("deploy order.bpmn --db no/folder/a.db", "cannot be opened"),
        ("instances --db notes.txt", "not a database"),
        ("start ordr", "order"),
        ("start order --vars nothing.json", "cannot be read"),
        ("start order --vars notes.txt", "notes.txt:1: The file is not valid JSON"),
        ("start order --var n=99999999999999999999999", "64"),
        ("show 99999999999999999999999", "no instance"),
        ("why --business-id nobody", "nobody"),
        ("events 404", "no instance"),
        ("resolve 404", "not the key of an open incident"),
        ("complete 404", "no open job"),
        ("cancel 404", "no active instance"),
        ("migrate --all --process ordr --from-version 1", "ordr"),
        ("backup flowlane.db --overwrite", "live database"),
        ("backup notes.txt", "--overwrite"),
        ("lint nothing.bpmn", "cannot be read"),
        ("feel 1+", "^"),
    ],
)
def test_a_refusal_has_status_1_and_names_its_cause(flowlane, line, complaint):
    Path("notes.txt").write_text("Neither a model nor a database. " * 20)
    flowlane("deploy", "order.bpmn")
    error = flowlane.refusal(*line.split())
    assert error.startswith("error: ")
    assert complaint in error


def test_the_environment_names_the_database_and_the_option_wins(flowlane, monkeypatch):
    monkeypatch.setenv("FLOWLANE_DB", "a.db")
    flowlane("deploy", "order.bpmn")
    flowlane("deploy", "order.bpmn", "--db", "b.db")
    assert sorted(path.name for path in Path().glob("*.db")) == ["a.db", "b.db"]


@pytest.mark.parametrize("colour", [False, True])
def test_users_text_stays_text(flowlane, monkeypatch, colour):
    if colour:
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setenv("TERM", "xterm")
    arguments = ("--business-id", HOSTILE, "--var", f"orderId={json.dumps(HOSTILE)}", "--var", f"a{HOSTILE}b=1")
    printed = [flowlane("run", "order.bpmn", "--timeout", "0", *arguments, status=1).err]
    [instance] = flowlane.json("instances")
    flowlane("complete", flowlane.json("show", instance["key"])["jobs"][0]["key"])
    for command in (["instances"], *([name, instance["key"]] for name in ("show", "why", "events"))):
        printed += [flowlane(*command).out, flowlane(*command, "--json").out]
    printed += [flowlane("publish", HOSTILE, HOSTILE).err, flowlane.refusal("start", HOSTILE)]
    assert instance["business_id"] == HOSTILE
    assert ("\x1b[" in printed[0]) == colour
    for text in printed:
        assert "[red]x[/red] [/oops] :smile:" in " ".join(text.split())
        assert not any(each in text for each in ("\x1b]", "\x07", "\x9b", "\u202e", "\r"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("42", 42),
        ("-1.5", -1.5),
        ("007", "007"),
        ("12e5", "12e5"),
        ("NaN", "NaN"),
        ("true", True),
        ("null", None),
        ("", ""),
        ("a=b", "a=b"),
        ('"42"', "42"),
        ('{"a": [1]}', {"a": [1]}),
    ],
)
def test_a_value_is_json_if_it_reads_so(flowlane, text, value):
    assert flowlane.json("feel", "x", "--var", f"x={text}") == value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_variables_is_read_as_it_was_saved(flowlane, encoding):
    Path("vars.json").write_bytes('{\r\n"city": "Köln",\r\n"n": 1}\r\n'.encode(encoding))
    assert flowlane.json("feel", "[city, n]", "--vars", "vars.json", "--var", "n=2") == ["Köln", 2]


def test_variables_may_come_from_standard_input(flowlane, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b'{"n": 1}')))
    assert flowlane.json("feel", "n", "--vars", "-") == 1


def test_a_terminal_without_unicode_gets_ascii(flowlane, monkeypatch):
    streams = {name: io.TextIOWrapper(io.BytesIO(), encoding="ascii") for name in ("stdout", "stderr")}
    with monkeypatch.context() as patch:
        for name, stream in streams.items():
            patch.setattr(sys, name, stream)
        flowlane("run", write_model("p.bpmn", ONE_JOB), "--auto-complete", "--var", "city=Köln")
    assert json.loads(streams["stdout"].buffer.getvalue()) == {"city": "Köln"}
    assert b"> task  service task" in streams["stderr"].buffer.getvalue()


def test_a_closed_pipe_ends_it_in_silence(flowlane, spawn):
    flowlane("deploy", "order.bpmn")
    flowlane("start", "order")
    events = spawn("events")
    events.stdout.close()
    assert (events.stderr.read(), events.wait()) == ("", 1)


def test_the_library_does_not_load_the_command_line_or_lint(flowlane):
    code = "import sys, flowlane; print([m for m in ('typer', 'rich', 'flowlane_bpmn.lint') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
    assert flowlane("--version").out.startswith("flowlane 0.")
