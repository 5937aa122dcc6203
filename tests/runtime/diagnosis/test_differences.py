"""Each pair goes through a real index, from both ends: a rule that the index cannot find is no use."""

import pytest

from tests.runtime.diagnosis.cases import codes, from_both_ends, waits_at_once

pytestmark = pytest.mark.anyio

UUID = "3f2a9c1e-07b4-4d6e-9a51-0c8e5d7b2f10"
LONG = "tenant-" + "abcdefghij-" * 12 + "7"
KEY_SLIPS = [
    ("ORD-1042", "ord-1042", ["case"]),
    ("ORD-1042", "ORD-1042 ", ["white space"]),
    ("ORD-1042", "\ufeffORD-10\u200b42\n", ["white space"]),
    ("DE89370400440532", "DE89 3704 0044 0532", ["white space"]),
    ("ORD-1042", '"ORD-1042"', ["quotes"]),
    ("ORD-1042", "\u201cord-1042\u201d ", ["white space", "quotes", "case"]),
    (UUID, f"{{{UUID}}}", ["quotes"]),
    ("QXKPLM", "PNR-QXKPLM", ["a prefix"]),
    ("ORD-1042", "1042", ["a prefix"]),
    ("1042", "ORD-1042", ["a prefix"]),
    ("1042", "#1042", ["a prefix"]),
    ("1042", "INV001042", ["a prefix", "leading zeros"]),
    (UUID, f"urn:uuid:{UUID}", ["a prefix"]),
    (LONG, f"order:{LONG}", ["a prefix"]),
    (LONG, LONG.upper(), ["case"]),
    ("ORD-42", "ORD-0042", ["leading zeros"]),
    (1042, "001042", ["leading zeros"]),
    (1042, "1042.0", ["number format"]),
    (1042, "1,042", ["number format"]),
    (-5, "-5.0", ["number format"]),
    (10_000_000, "1.0E7", ["number format"]),
    ("ORD-1042", "ORD_1042", ["separators"]),
    (UUID, UUID.replace("-", ""), ["separators"]),
    ("ORD-1042", "ORD\u20131042", ["look-alike characters"]),
    ("", " ", ["white space"]),
]
KEY_NEIGHBOURS = [
    ("INV-4711", "INV-4712"),
    ("INV-4711", "ORD-4711"),
    ("INV-4711", "INV-47110"),
    ("INV-4711", "INV-14711"),
    ("INV-4711", "INV-4711-2"),
    ("INV-4711", "XINV-4711"),
    ("4711", "14711"),
    ("1", "INV-4711-1"),
    ("5", "-5"),
    ("5000", "12.5000"),
    ("1.5", "1.05"),
    ("1-23", "12-3"),
    ("1 23", "12 3"),
    ("3a1", "f3a1"),
    ("east", "north-east"),
    ("ann1@example.com", "mary.ann1@example.com"),
    ("C", "C++"),
    ("\U0001f642", "\U0001f641"),
    ("", "ORD-"),
]
NAME_SLIPS = [
    ("payment-received", "Payment-Received", ["case"]),
    ("payment-received", "payment_received", ["separators"]),
    ("payment-received", "PaymentReceived", ["case", "separators"]),
    ("payment-received", "payment-received ", ["separators"]),
    ("payment-received", "payment-recieved", ["a typo"]),
    ("payment-received", "paymant-received", ["a typo"]),
    ("payment-received", "paymentrecived", ["a typo"]),
    ("order-cancelled", "order-canceled", ["a typo"]),
    ("paid", "piad", ["a typo"]),
]
NAME_NEIGHBOURS = [
    ("payment-received", "payment-failed"),
    ("payment-received", "payment-rejected"),
    ("step-1", "step-2"),
    ("step-1", "step-11"),
    ("step-a", "step-b"),
    ("approval", "approval-a"),
    ("order-packed", "order-picked"),
    ("order-shipped", "order-skipped"),
    ("door-locked", "door-unlocked"),
    ("stock-increased", "stock-decreased"),
]


async def meet(shop, number, name, key, published_name, published_key):
    await shop.deploy(waits_at_once("=name", process_id=f"p{number}"))
    instance = await shop.start({"name": name, "orderId": key}, f"p{number}")
    await shop.engine.publish_message(published_name, published_key)
    return instance


async def assert_silent(shop, instance, name, key):
    assert codes(await shop.engine.why(instance.key)) == ["WAITING_FOR_MESSAGE"], (name, key)
    assert codes(await shop.engine.why_message(name, key)) == [], (name, key)


def own_name(number):
    return f"message-{number}"


async def test_a_slip_in_a_key_is_named(shop):
    for number, (key, published, differences) in enumerate(KEY_SLIPS):
        instance = await meet(shop, number, own_name(number), key, own_name(number), published)
        finding = await from_both_ends(shop, instance, own_name(number), published, "KEY_MISMATCH")
        assert finding.evidence["differences"] == differences, (key, published)


async def test_the_key_of_a_neighbour_is_no_near_miss(shop):
    for number, (key, published) in enumerate([*KEY_NEIGHBOURS, *(pair[::-1] for pair in KEY_NEIGHBOURS)]):
        instance = await meet(shop, number, own_name(number), key, own_name(number), published)
        await assert_silent(shop, instance, own_name(number), published)


async def test_a_slip_in_a_name_is_named(shop):
    for number, (name, published, differences) in enumerate(NAME_SLIPS):
        instance = await meet(shop, number, name, number, published, number)
        finding = await from_both_ends(shop, instance, published, number, "NAME_MISMATCH")
        assert finding.evidence["differences"] == differences, (name, published)


async def test_the_name_of_a_neighbour_is_no_near_miss(shop):
    for number, (name, published) in enumerate(NAME_NEIGHBOURS):
        await assert_silent(shop, await meet(shop, number, name, number, published, number), published, number)
