"""The commands in a report are run as they stand, and must do what it promises."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.runtime.diagnosis.cases import codes, message, only, waits_after_a_job
from tests.scenario import Scenario

pytestmark = pytest.mark.anyio

PAYLOAD = {"note": 'it\'s "7"', "digits": "007", "items": [1, None]}


async def test_following_the_fixes_gets_an_instance_through(sqlite_database):
    async with Scenario(sqlite_database, None) as shop:

        async def follow(code):
            for command in only(await shop.engine.why(order.key), code).commands:
                words = shlex.split(command.replace("VALUE", "-A-1"))
                environment = os.environ | {"FLOWLANE_DB": sqlite_database}
                done = subprocess.run([sys.executable, "-m", *words], env=environment, capture_output=True, text=True)
                assert done.returncode == 0, done.stderr
            await shop.restart()

        await shop.deploy(waits_after_a_job())
        order = await shop.start()
        await order.complete("reserve")
        await follow("INCIDENT")
        await shop.engine.publish_message("payment-received", "-a-1", PAYLOAD)
        await follow("KEY_MISMATCH")
        assert await order.variables() == {"orderId": "-A-1", **PAYLOAD}

        recall = (
            '<boundaryEvent id="stop" attachedToRef="ship"><messageEventDefinition messageRef="r"/></boundaryEvent>'
        )
        await shop.deploy(message("r", "recalled") + waits_after_a_job(extra=recall))
        await shop.engine.publish_message("recalled", "-A-1")
        await follow("OLD_VERSION")
        assert (await order.terminated(), codes(await shop.engine.why(order.key))) == (["ship"], [])
