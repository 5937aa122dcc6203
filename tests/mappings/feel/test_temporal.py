from datetime import date
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowlane import feel
from flowlane_mappings.feel import compile_expression


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ('@"2031-01-31" + @"P1M"', "2031-02-28"),
        ('@"0001-01-01" - @"P1D"', "0000-12-31"),
        ('@"9999-12-31" + @"P1D"', "10000-01-01"),
        ('@"999999999-12-31" + @"P1D"', None),
        ('@"2025-03-30T02:30:00@Europe/Berlin"', "2025-03-30T03:30:00+02:00[Europe/Berlin]"),
        ('@"2025-10-26T02:30:00@Europe/Berlin"', "2025-10-26T02:30:00+02:00[Europe/Berlin]"),
        ('@"2025-10-26T02:30:00@Europe/Berlin" + @"PT1H"', "2025-10-26T02:30:00+01:00[Europe/Berlin]"),
        ('@"2025-10-26T02:30:00+01:00[Europe/Berlin]" + @"P0M"', "2025-10-26T02:30:00+01:00[Europe/Berlin]"),
        ('@"2025-03-29T12:00:00@Europe/Berlin" + @"P1D"', "2025-03-30T13:00:00+02:00[Europe/Berlin]"),
        ('@"2025-03-15T12:00:00@Europe/Berlin" + @"P1M"', "2025-04-15T12:00:00+02:00[Europe/Berlin]"),
        ('@"52025-07-01T00:00:00@Europe/Berlin".time offset', "PT2H"),
        ('@"2025-07-01T00:00:00@../../etc"', None),
        ('@"2025-07-01T00:00:00@Europe"', None),
        ('date and time(@"2025-07-01T09:00:00", "+05:30")', "2025-07-01T09:00:00+05:30"),
        ('@"2025-07-01T12:00:00Z" = @"2025-07-01T14:00:00+02:00"', False),
        ('@"2025-07-01T12:00:00Z" < @"2025-07-01T13:00:00+02:00"', False),
        ('@"2025-07-01T12:00:00Z" = @"2025-07-01T12:00:00"', None),
        ('@"2025-07-01T12:00:00.000000001" > @"2025-07-01T12:00:00"', True),
        ('@"2025-07-01T24:00:00"', "2025-07-02T00:00:00"),
        ('[@"08:05:00.5", @"08:05:00.0005", @"08:05:00.50Z"]', ["08:05:00.500", "08:05:00.000500", "08:05:00.5Z"]),
        ('string(@"08:05:00.5") + " " + string(@"08:05")', "08:05:00.5 08:05:00"),
        ("time(8, 5, 1.25)", "08:05:01.250"),
        ('@"23:30:00" + @"PT1H"', "00:30"),
        ('@"12:00:00@Australia/Sydney".time offset', "PT10H"),
        ('[@"PT1.9S", @"PT1.5S" * 2, @"PT-0.5S" * 4]', ["PT1S", "PT3S", "-PT2S"]),
        ('[@"PT1H" * 2.9, @"PT5H" / @"PT2H", @"-PT5H" / @"PT2H"]', ["PT2H", 2, -2]),
        ('@"P400D" / 2', "P200D"),
        ('[@"-P1DT2H".hours, @"-P14M".months, -@"P1Y"]', [-2, -2, "-P1Y"]),
        ('[@"P1Y1D", @"PT", @"P1DT"]', [None, None, None]),
        ('[cycle(2, @"P1DT1M"), cycle(null, @"P14M")]', ["R2/PT24H1M", "R/P1Y2M"]),
    ],
)
def test_temporal_expression(expression: str, expected: Any) -> None:
    assert feel.evaluate(expression) == expected


def test_the_clock_is_the_one_that_is_given() -> None:
    assert compile_expression("[now(), today()]").run_json({}, 86_400_250) == ["1970-01-02T00:00:00.25Z", "1970-01-02"]


def test_the_system_clock_stands_still_during_an_evaluation() -> None:
    assert feel.evaluate("count(distinct values(for i in 1..5000 return now()))") == 1


@settings(derandomize=True, deadline=None, database=None)
@given(st.dates(), st.dates())
def test_the_calendar_agrees_with_pythons(first: date, second: date) -> None:
    expression = "{d: date(a), r: [d, (date(b) - d).days, d.weekday, week of year(d), d + (date(b) - d)]}.r"
    assert feel.evaluate(expression, {"a": first.isoformat(), "b": second.isoformat()}) == [
        first.isoformat(),
        (second - first).days,
        first.isoweekday(),
        first.isocalendar().week,
        second.isoformat(),
    ]
