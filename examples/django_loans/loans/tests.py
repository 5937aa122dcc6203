"""Run these with pytest, from the folder of manage.py."""

from unittest.mock import patch

import pytest

from flowlane.contrib.django import engine, outbox, process_folders
from loans.models import Loan, Payout

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def flows(db, flowlane_override):
    """The views' calls go to this engine, which is in memory."""
    return flowlane_override(engine, *process_folders())


def reviewed(client, flows, verdict):
    client.post("/loans", {"loan_id": "L-1", "amount": "1200.50"})
    flows.settle()
    client.post("/loans/L-1/review", {"verdict": verdict})
    flows.settle()
    return client.get("/loans/L-1").json()


def test_an_approved_loan_is_paid_out_once(client, flows):
    assert reviewed(client, flows, "approve") == {"at": "Wait for the bank", "payouts": 1}
    for _ in range(2):
        assert client.post("/webhooks/bank", {"event_id": "evt-1", "loan_id": "L-1"}).status_code == 200
    assert reviewed(client, flows, "decline") == {"at": "Paid out", "payouts": 1}
    assert outbox.failed() == []


def test_a_declined_loan_is_not(client, flows):
    assert reviewed(client, flows, "decline") == {"at": "Declined", "payouts": 0}


def test_a_view_that_fails_leaves_neither_a_loan_nor_a_process(client, flows):
    def start_and_fail(*arguments, start=outbox.start, **options):
        start(*arguments, **options)
        raise ConnectionError

    with patch.object(outbox, "start", start_and_fail), pytest.raises(ConnectionError):
        client.post("/loans", {"loan_id": "L-1", "amount": "10"})
    flows.settle()
    assert (Loan.objects.count(), flows.query.instances()) == (0, [])


def test_a_payout_that_fails_half_way_is_rolled_back_and_tried_again(client, flows):
    def create_and_fail(create=Payout.objects.create, **fields):
        create(**fields)
        raise ConnectionError

    with patch.object(Payout.objects, "create", create_and_fail):
        assert reviewed(client, flows, "approve") == {"at": "Book payout", "payouts": 0}
    flows.advance(60)
    assert client.get("/loans/L-1").json() == {"at": "Wait for the bank", "payouts": 1}
