from datetime import timedelta

import pytest

from flowlane.testing import TestEngine
from tests.examples.programs import EXAMPLES, assert_in_order, narration

pytestmark = pytest.mark.anyio


def test_the_narration(tmp_path):
    assert_in_order(
        narration("approval", tmp_path),
        "The inbox of finance is empty",
        "too late: INVALID_STATE",
        "Paying 89.50",
        "massage chair is overdue",
        "The inbox of finance:",
        "massage chair, due 2030-01-03, priority 90",
        "'Expense rejected'",
    )


@pytest.mark.parametrize(
    ("days", "approved", "ends"), [(1, True, ["paid"]), (1, False, ["rejected"]), (9, True, ["escalated", "paid"])]
)
async def test_a_late_review_is_escalated_once_and_stays_open(days, approved, ends):
    async with TestEngine(EXAMPLES / "approval") as engine:
        engine.mock("reimburse")
        engine.mock("escalate-review")
        expense = await engine.start("expense")
        await engine.advance(timedelta(days=days))
        [task] = await engine.query.user_tasks(candidate_groups=["team-leads"])
        assert task.form_id == "review-expense"
        await engine.complete_user_task(task.key, {"approved": approved})
        await engine.result(expense.key)
        elements = await engine.query.elements(expense.key)
        assert [each.element_id for each in elements if each.element_type == "END_EVENT"] == ends
