import json
import subprocess
import sys
from pathlib import Path

import pytest

from flowlane import Engine

pytestmark = pytest.mark.anyio


@pytest.mark.timeout(300)
@pytest.mark.parametrize("api", ["plain", "async", "django"])
@pytest.mark.parametrize("app", ["sqlite", "psycopg"], indirect=True)
async def test_the_two_databases_agree_after_a_kill_at_any_point(app, api):
    app.sql("CREATE TABLE loans (id TEXT)")
    [(schema,)] = [("",)] if app.plain.dialect.name == "sqlite" else app.sql("SELECT current_schema()")
    url = app.plain.url.render_as_string(hide_password=False)
    command = [sys.executable, "-m", "tests.outbox.lenders", api, url, schema, app.flows]
    finished = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    kills = json.loads(finished.stdout)
    assert kills["alone"] > 20 and kills["together"] > 5

    loans = [id for (id,) in app.sql("SELECT id FROM loans")]
    assert 10 < sum(id.startswith("alone") for id in loans) < kills["alone"]
    assert sorted(app.payouts()) == sorted(loans)
    assert app.sql("SELECT id FROM flowlane_outbox") == []
    async with Engine(app.flows) as engine:
        results = [await engine.result(each.key, timeout=0) for each in await engine.query.instances()]
        assert sorted(each["id"] for each in results) == sorted(loans)
        for name in ("go", "paid"):
            assert sorted(each.correlation_key for each in await engine.query.messages(name=name)) == sorted(loans)
