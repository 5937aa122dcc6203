from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowlane_bpmn.schedules import parse_schedule

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
END_OF_TIME = "9999-12-31T23:59:59.999"


def ms(text):
    return (datetime.fromisoformat(text).replace(tzinfo=UTC) - EPOCH) // timedelta(milliseconds=1)


def firings(text, now, count, zone="UTC"):
    schedule = parse_schedule("cycle", text, zone)
    due = [schedule.first_due(ms(now))]
    while len(due) < count:
        due.append(schedule.next_due(due[-1], due[-1]))
    return due


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("PT1H30M", "2030-01-31T01:30"),
        (" PT0.25S\n", "2030-01-31T00:00:00.250"),
        ("pt1,5s", "2030-01-31T00:00:01.500"),
        ("P1W2D", "2030-02-09"),
        ("P1M", "2030-02-28"),
        ("P2Y1M1DT1H", "2032-03-01T01:00"),
        ("P0D", "2030-01-31"),
        ("-P2MT5M", "2029-11-29T23:55"),
        ("PT-0.5S", "2030-01-30T23:59:59.500"),
        ("P999999999999Y", END_OF_TIME),
        ("PT999999999999999999H", END_OF_TIME),
        ("-P999999Y", "0001-01-01"),
    ],
)
def test_a_duration_counts_from_now_on_the_calendar(text, due):
    schedule = parse_schedule("duration", text)
    assert (schedule.first_due(ms("2030-01-31")), schedule.repetitions) == (ms(due), 1)
    assert schedule.next_due(ms(due), ms(due)) is None


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("2020-04-02T14:00Z", "2020-04-02T14:00"),
        ("2020-04-02T14:00:00.123456789-03:30", "2020-04-02T17:30:00.123"),
        ("2020-04-02T14:00:00+02:00[Europe/Berlin]", "2020-04-02T12:00"),
        ("2020-04-02T14:00:00Z[Europe/Berlin]", "2020-04-02T14:00"),
        ("2020-04-02T14:00:00", "2020-04-02T14:00"),
        ("9999-12-31T23:00:00-05:00", END_OF_TIME),
        ("+12000-02-29T00:00:00Z", END_OF_TIME),
    ],
)
def test_a_date_is_due_whatever_the_time(text, due):
    assert parse_schedule("date", text).first_due(ms("2030-01-01")) == ms(due)


@pytest.mark.parametrize(("text", "count"), [("R3/PT1H", 3), ("R/PT1H", None), ("R-1/PT1H", None), ("@daily", None)])
def test_a_cycle_knows_its_repetitions(text, count):
    assert parse_schedule("cycle", text).repetitions == count


def test_lateness_does_not_accumulate_and_a_long_gap_is_one_firing():
    hourly = parse_schedule("cycle", "R/PT1H")
    assert hourly.next_due(ms("2030-01-01T01:00"), ms("2030-01-01T01:59")) == ms("2030-01-01T02:00")
    assert hourly.next_due(ms("2030-01-01T01:00"), ms("2030-01-01T02:00")) == ms("2030-01-01T03:00")
    assert hourly.next_due(ms("2030-01-01T01:00"), ms("2030-01-05T07:10")) == ms("2030-01-05T08:10")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R/PT10M", ["2030-01-01T00:10", "2030-01-01T00:20"]),
        ("R/2020-01-01T09:00Z/P1D", ["2030-01-01", "2030-01-01T09:00", "2030-01-02T09:00"]),
        ("R/2030-03-30T09:00+01:00[Europe/Berlin]/P1D", ["2030-03-30T08:00", "2030-03-31T07:00"]),
        ("R/2030-03-30T09:00+01:00[Europe/Berlin]/PT24H", ["2030-03-30T08:00", "2030-03-31T08:00"]),
        ("R/2030-03-01T00:30+01:00/P1M", ["2030-02-28T23:30", "2030-03-31T23:30"]),
        ("R/2030-01-31T09:00Z/P1M", ["2030-01-31T09:00", "2030-02-28T09:00", "2030-03-31T09:00"]),
        ("R/2030-03-30T02:30:00@Europe/Berlin/P1D", ["2030-03-30T01:30", "2030-03-31T01:30", "2030-04-01T00:30"]),
        ("R/0001-01-01T00:00:07Z/PT0.01S", ["2030-01-01", "2030-01-01T00:00:00.010"]),
        # 1 January 2030 is a Tuesday.
        ("@hourly", ["2030-01-01T01:00", "2030-01-01T02:00"]),
        ("@weekly", ["2030-01-06", "2030-01-13"]),
        ("@yearly", ["2031-01-01", "2032-01-01"]),
        ("*/20 * * * * *", ["2030-01-01T00:00:20", "2030-01-01T00:00:40", "2030-01-01T00:01"]),
        ("0 50/5 9-17/8 * * ?", ["2030-01-01T09:50", "2030-01-01T09:55", "2030-01-01T17:50"]),
        ("0 0 0 ? * fri-sat,7", ["2030-01-04", "2030-01-05", "2030-01-06", "2030-01-11"]),
        ("0 0 0 * * SUN-MON", ["2030-01-06", "2030-01-07"]),
        ("0 0 0 * * */2", ["2030-01-03", "2030-01-05", "2030-01-06", "2030-01-08"]),
        ("0 0 0 * * SUN/3", ["2030-01-02", "2030-01-05", "2030-01-06", "2030-01-09"]),
        ("0 0 0 * * SAT-TUE", ["2030-01-05", "2030-01-06", "2030-01-07", "2030-01-08", "2030-01-12"]),
        ("0 0 0 * * 6-0", ["2030-01-05", "2030-01-06", "2030-01-12"]),
        ("0 0 0 ? * L", ["2030-01-06", "2030-01-13"]),
        ("0 0 0 1 DEC-FEB *", ["2030-02-01", "2030-12-01", "2031-01-01"]),
        ("0 /20 * * * *", ["2030-01-01T00:20", "2030-01-01T00:40"]),
        ("0 0 0 L * *", ["2030-01-31", "2030-02-28"]),
        ("0 0 0 L-30 * *", ["2030-03-01", "2030-05-01"]),
        ("0 0 0 LW MAR *", ["2030-03-29"]),
        ("0 0 0 1W JUN,SEP *", ["2030-06-03", "2030-09-02"]),
        ("0 0 0 * * FRIL", ["2030-01-25", "2030-02-22"]),
        ("0 0 0 * * WED#5", ["2030-01-30", "2030-05-29"]),
        ("0 0 0 13 * FRI", ["2030-09-13", "2030-12-13"]),
        ("0 0 0 29 2 FRI", ["2036-02-29", "2064-02-29", "2092-02-29", "2104-02-29"]),
        ("0 0 0 29 2 SUN", ["2032-02-29", "2060-02-29", "2088-02-29", "2128-02-29"]),
    ],
)
def test_a_cycle_fires_at_these_times(text, expected):
    assert firings(text, "2030-01-01", len(expected)) == [ms(due) for due in expected]


@pytest.mark.parametrize(
    ("text", "now", "expected"),
    [
        # In Berlin the clocks skip from 02:00 to 03:00 at 01:00 UTC on 31 March, and go back on 27 October.
        ("0 0 4 * * *", "2030-03-30", ["2030-03-30T03:00", "2030-03-31T02:00"]),
        ("0 15,30 2 * * *", "2030-03-31", ["2030-03-31T01:00", "2030-04-01T00:15"]),
        ("0 30 2 * * *", "2030-03-31T00:59:59.500", ["2030-03-31T01:00", "2030-04-01T00:30"]),
        ("0 30 2 31 3 *", "2029-06-01", ["2030-03-31T01:00", "2031-03-31T00:30"]),
        ("0 30 * * * *", "2030-03-31", ["2030-03-31T00:30", "2030-03-31T01:30"]),
        ("0 30 2 * * *", "2030-10-27", ["2030-10-27T00:30", "2030-10-28T01:30"]),
        ("0 30 * * * *", "2030-10-27", ["2030-10-27T00:30", "2030-10-27T01:30", "2030-10-27T02:30"]),
        ("0 0 9 1 7 *", "2030-01-01", ["2030-07-01T07:00"]),
        ("R/P1D", "2030-03-29T08:00", ["2030-03-30T08:00", "2030-03-31T07:00"]),
        ("R/2030-03-30T09:00+01:00/P1D", "2030-03-29", ["2030-03-30T08:00", "2030-03-31T08:00"]),
    ],
)
def test_a_cycle_follows_the_clocks_of_its_zone(text, now, expected):
    assert firings(text, now, len(expected), "Europe/Berlin") == [ms(due) for due in expected]


@pytest.mark.parametrize("text", ["R0/PT1H", "0 0 0 30 2 *", "0 0 0 1 * MON#2"])
def test_some_cycles_never_fire(text):
    assert parse_schedule("cycle", text).first_due(0) is None


@pytest.mark.parametrize("text", ["R/P1D", "* * * * * *"])
def test_cycles_stop_at_the_end_of_time(text):
    assert parse_schedule("cycle", text).next_due(ms(END_OF_TIME), ms(END_OF_TIME)) is None


@pytest.mark.parametrize(
    ("kind", "text", "advice"),
    [
        *(("duration", text, "like PT30S") for text in ["", "P", "PT", "P1DT", "P1H", "PT1.5H", "P٣D", "5m"]),
        ("duration", "P" + "9" * 5000 + "D", "too long"),
        ("date", "2030-01-01", "like 2030-01-31T09:00:00Z"),
        ("date", "2030-02-30T09:00Z", "that exists"),
        ("date", "2030-01-01T09:00+19:00", "an offset lies between"),
        ("date", "2030-01-01T09:00", "has no offset"),
        *(("date", f"2030-01-01T09:00Z[{zone}]", "known time zone") for zone in ["Mars/Base", "Europe", "/a", "a/"]),
        ("cycle", "PT1H", "Put R/ in front"),
        ("cycle", "R3", "not a repeating interval"),
        ("cycle", "R/PT0S", "without pause or end"),
        ("cycle", "R/2030-01-01T09:00/P1D", "has no offset"),
        ("cycle", "0 9 * * *", "Put a 0 in front"),
        ("cycle", "0 0 24 * * *", "hour must be from 0 to 23"),
        ("cycle", "*/0 * * * * *", "positive number"),
        ("cycle", "0 0 5-1 * * *", "runs backwards"),
        ("cycle", "0 0 0 * * MON#6", "from 1 to 5"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_text_is_told_how_to_be_written(kind, text, advice):
    with pytest.raises(ValueError, match=advice):
        parse_schedule(kind, text, require_offset=True)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    fields=st.tuples(*(st.sets(st.integers(0, high), min_size=1, max_size=3) for high in (59, 59, 23, 6))),
    now_ms=st.integers(0, ms("2100-01-01")),
)
def test_cron_agrees_with_trying_every_candidate(fields, now_ms):
    seconds, minutes, hours, weekdays = fields
    text = "{} {} {} * * {}".format(*(",".join(map(str, field)) for field in fields))
    today = now_ms // 86_400_000
    candidates = (
        (((day * 24 + hour) * 60 + minute) * 60 + second) * 1000
        for day in range(today, today + 8)
        if (day + 4) % 7 in weekdays  # 1 January 1970 was a Thursday
        for hour in hours
        for minute in minutes
        for second in seconds
    )
    assert parse_schedule("cycle", text).first_due(now_ms) == min(due for due in candidates if due > now_ms)
