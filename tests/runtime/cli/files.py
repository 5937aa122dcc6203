"""The models and modules that the commands are tried on."""

from pathlib import Path
from textwrap import dedent

from tests.models import bpmn, process

ORDER = """
    <startEvent id="placed"/>
    <job id="reserve" name="Reserve stock" type="reserve"/>
    <receiveTask id="payment" name="Wait for payment" messageRef="paid"/>
    <endEvent id="done"/>
    placed -> reserve -> payment -> done
"""
ONE_JOB = """
    <startEvent id="s"/> <job id="task" type="work" retries="1"/>
    s -> task
"""
_PAID = '<message id="paid" name="paid"><zeebe:subscription correlationKey="=orderId"/></message>'
_GO = '<signal id="go" name="go"/>'


def write_model(name, body, process_id="p"):
    Path(name).write_bytes(bpmn(process(body, process_id) + _PAID + _GO))
    return name


def write_module(code, name="tasks"):
    Path(f"{name}.py").write_text("import flowlane\nworkers = flowlane.Workers()\n" + dedent(code), encoding="utf-8")
    return f"{name}:workers"


def read_until(stream, text):
    seen = ""
    while text not in seen:
        line = stream.readline()
        assert line, f"the output ended without {text!r}: {seen}"
        seen += line
    return seen
