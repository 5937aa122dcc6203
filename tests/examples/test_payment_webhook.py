from tests.examples.programs import assert_in_order, narration


def test_only_the_signed_payment_counts_and_only_once(tmp_path):
    assert_in_order(
        narration("payment_webhook", tmp_path),
        "POST /inbound/payments",
        "forged request gets 401",
        "something else gets 200",
        "still ACTIVE",
        "The payment gets 200",
        "'amountPaid': 39.9",
        "and gets 200",
        "on record: 1",
    )
