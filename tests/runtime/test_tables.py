"""The declarations in `store/tables.py` say what is true of the databases."""

import ast
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import flowlane
from flowlane import Engine, Resource
from flowlane.store import tables
from tests.bpmn import snippets as s
from tests.mappings.dmn.documents import decision, document, table

pytestmark = pytest.mark.anyio

DECLARED = {
    each.name: {column.name: type != "int" for column, (_, type) in zip(each.columns, each.shape, strict=True)}
    for each in tables.ALL
}
SECRET = "078-05-1120"


async def test_sqlite_has_the_declared_columns(sqlite_database):
    async with Engine(sqlite_database):
        pass
    with closing(sqlite3.connect(sqlite_database)) as connection:
        rows = connection.execute(
            "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
        ).fetchall()
    assert by_table(rows) == DECLARED


async def test_postgres_has_the_declared_columns(postgres_database, postgres_admin, postgres_schema):
    async with Engine(postgres_database):
        pass
    rows = postgres_admin.execute(
        "SELECT table_name::text, column_name::text, upper(data_type) FROM information_schema.columns "
        "WHERE table_schema = %s",
        [postgres_schema],
    )
    assert by_table(rows) == DECLARED


def by_table(rows):
    found = {}
    for name, column, type in rows:
        if name not in ("meta", "flowlane", "commits"):  # each store's own
            found.setdefault(name, {})[column] = type == "TEXT"
    return found


async def test_a_value_is_only_in_the_columns_that_say_so(sqlite_database):
    rate = '<zeebe:calledDecision decisionId="rate" resultVariable="rate"/>'
    loop = s.each('inputCollection="=[ssn, ssn]" inputElement="item" outputCollection="all" outputElement="=item"')
    model = s.model(
        '<parallelGateway id="fork"/>',
        s.element("businessRuleTask", "rate", rate),
        s.element("userTask", "review", "<zeebe:userTask/>", s.listeners("completing", kind="task")),
        s.job("each", loop),
        s.WORK,
        *(f"fork -> {name}" for name in ("rate", "review", "each", "work")),
        "start -> fork",
    )
    rates = document(decision("rate", table(["ssn"], ["rate"], "-|ssn")))
    async with Engine(sqlite_database) as engine:
        await engine.deploy(Resource("p.bpmn", model), Resource("rate.dmn", rates))
        await engine.start("p", {"ssn": SECRET})
        await engine.publish_message("paid", "1", {"ssn": SECRET})
        await engine.complete_user_task((await engine.query.user_tasks())[0].key, {"ssn": SECRET})
        await engine.complete_job((await engine.query.jobs(type="each"))[0].key)
        await engine.fail_job((await engine.query.jobs(type="work"))[0].key, retries=0, message=SECRET)
    with closing(sqlite3.connect(sqlite_database)) as connection:
        holding = {
            (each.name, column.name): column.holds_values
            for each in tables.ALL
            for column in each.columns
            if connection.execute(f"SELECT 1 FROM {each.name} WHERE instr({column.name}, ?)", [SECRET]).fetchall()
        }
    assert len(holding) >= 8
    assert [name for name, is_declared in holding.items() if not is_declared] == []


def test_no_sql_stands_outside_the_store():
    package = Path(flowlane.__file__).parent
    assert [
        f"{path.relative_to(package)}:{node.lineno}"
        for path in package.rglob("*.py")
        if path.relative_to(package).parts[0] != "store"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and re.search(r"\b(SELECT|FROM|WHERE) ", str(node.value))
    ] == []
