"""Models and short words for the tests of the diagnosis."""

import json

from tests.models import process


def message(id, name, key="=orderId"):
    return f'<message id="{id}" name="{name}"><zeebe:subscription correlationKey="{key}"/></message>'


def timer(duration):
    return f"<timerEventDefinition><timeDuration>{duration}</timeDuration></timerEventDefinition>"


def waits_at_once(name="payment-received", key="=orderId", process_id="p"):
    body = '<startEvent id="start"/><receiveTask id="wait" messageRef="m"/>\nstart -> wait'
    return message("m", name, key) + process(body, process_id)


def waits_after_a_job(name="payment-received", key="=orderId", extra=""):
    return message("m", name, key) + process(f"""
        <startEvent id="start"/><job id="reserve" type="reserve"/><receiveTask id="wait" messageRef="m"/>
        <job id="ship" type="ship"/>
        start -> reserve -> wait -> ship
        {extra}
    """)


def codes(report):
    return [finding.code for finding in report.findings]


def only(report, code):
    [finding] = [each for each in report.findings if each.code == code]
    assert json.loads(json.dumps(report.to_json())) == report.to_json()
    assert str(finding) in str(report)
    return finding


async def from_both_ends(shop, instance, name, key, code):
    finding = only(await shop.engine.why(instance.key), code)
    assert only(await shop.engine.why_message(name, key), code) == finding
    assert finding.instance_key == instance.key
    return finding
