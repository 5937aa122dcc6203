"""Pieces of models, and a check that a refusal changes nothing."""

import pytest

from flowlane import Rejected
from tests.models import process

START = '<startEvent id="start"/>'
MESSAGE = '<message id="m" name="paid"><zeebe:subscription correlationKey="=order"/></message>'
ON_MESSAGE = '<messageEventDefinition messageRef="m"/>'


def jobs(*ids):
    return "".join(f'<job id="{id}" type="{id}"/>' for id in ids)


def timer(text, kind="timeDuration"):
    return f"<timerEventDefinition><{kind}>{text}</{kind}></timerEventDefinition>"


def boundary(id, owner, definition, interrupting=True):
    cancels = str(interrupting).lower()
    return f'<boundaryEvent id="{id}" attachedToRef="{owner}" cancelActivity="{cancels}">{definition}</boundaryEvent>'


def loop(sequential=False, output=""):
    collected = output and f'outputCollection="{output}" outputElement="=item"'
    return (
        f'<multiInstanceLoopCharacteristics isSequential="{str(sequential).lower()}">'
        f'<zeebe:loopCharacteristics inputCollection="=[1, 2]" inputElement="item" {collected}/>'
        "</multiInstanceLoopCharacteristics>"
    )


def with_message(body, process_id="p"):
    return MESSAGE + process(body, process_id)


async def keys(instance, element_id):
    return [each.key for each in await instance.elements("ACTIVE") if each.element_id == element_id]


async def refusal(instance, call, code):
    before = await instance.history()
    with pytest.raises(Rejected) as caught:
        await call
    assert caught.value.code == code
    assert await instance.history() == before
    return caught.value.message
