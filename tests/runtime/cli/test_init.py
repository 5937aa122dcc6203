import re
import subprocess
import sys
import textwrap
from pathlib import Path

from flowlane import BlockingEngine

TUTORIAL = Path(__file__).parents[3] / "docs/tutorial.md"


def test_the_first_project_runs_twice_passes_its_tests_and_lints_clean(flowlane):
    assert "cd './my shop' &&" in flowlane("init", "my shop").err
    for arguments in (["main.py"], ["main.py"], ["-m", "pytest", "-q"]):
        finished = subprocess.run([sys.executable, *arguments], cwd="my shop", capture_output=True, text=True)
        assert (finished.returncode, finished.stderr) == (0, ""), finished.stdout
    with BlockingEngine("my shop/flowlane.db") as engine:
        assert [each.state for each in engine.query.instances()] == ["COMPLETED"] * 2
    assert flowlane.json("lint", "my shop", "--strict", "--workers", "my shop/workers.py") == []


def test_it_overwrites_nothing(flowlane):
    before = Path("order.bpmn").read_bytes()
    assert "has order.bpmn already" in flowlane.refusal("init", ".")
    assert "is not a folder" in flowlane.refusal("init", "order.bpmn")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"order.bpmn": before}


def test_the_tutorial_shows_the_models_own_xml(flowlane):
    flowlane("init", "shop")
    model = re.sub(r"\s+", " ", re.sub(r"<bpmn:(incoming|outgoing)>.*", "", Path("shop/order.bpmn").read_text()))
    shown = re.findall(r"(?s)```xml\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"))
    for element in (each for block in shown for each in block.split("\n\n")):
        assert re.sub(r"\s+", " ", element).strip() in model
    assert set(re.findall(r"<bpmn:(\w+)", model)) - set(re.findall(r"<bpmn:(\w+)", "".join(shown))) == {"definitions"}


def test_work_takes_the_engines_outbox_and_run_does_not(flowlane):
    Path("app.py").write_text(
        textwrap.dedent("""
        from sqlalchemy import create_engine
        from flowlane import Engine
        from flowlane.contrib.sqlalchemy import Outbox

        database = create_engine("sqlite:///app.db")
        outbox = Outbox(database)
        outbox.metadata.create_all(database)
        with database.begin() as connection:
            outbox.start(connection, "order", {"orderId": "1"}, business_id="requested")
        engine = Engine("flowlane.db", outbox=outbox)
    """)
    )
    flowlane("deploy", "order.bpmn")
    flowlane("deploy", "order.bpmn", "--db", "scratch.db")
    flowlane("run", "order.bpmn", "--db", "scratch.db", "--workers", "app:engine", "--timeout", "0.3", status=1)
    flowlane("work", "--workers", "app:engine", "--until-idle")
    assert [each["business_id"] for each in flowlane.json("instances")] == ["requested"]
    assert "move_to" in flowlane.refusal("work", "--workers", "app:engine", "--db", "scratch.db")
