from collections import OrderedDict
from datetime import date

import pytest

from flowlane import feel


def test_variables_are_converted_as_the_engine_converts_them():
    assert feel.evaluate("x.a + count(y)", {"x": OrderedDict(a=1), "y": (1, 2)}) == 3
    assert feel.unary_test('date(?) < date("2021-01-01")', date(2020, 1, 1)) is True


def test_a_variable_that_is_not_json_is_named():
    with pytest.raises(feel.FeelError, match="'socket'"):
        feel.evaluate("1", {"socket": object()})
