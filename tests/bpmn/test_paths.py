import random

import pytest

from flowlane_bpmn.lint.paths import dominators, entries, reach
from tests.bpmn import snippets as s


@pytest.mark.parametrize("seed", range(25))
def test_a_dominator_is_what_every_path_must_pass(seed):
    chance = random.Random(seed)
    tasks = [f"t{number}" for number in range(8)]
    flows = {f"{chance.choice(tasks)} -> {chance.choice(tasks)}" for _ in range(16)}
    scope = s.read(*map(s.job, tasks), "start -> t0", *chance.sample(sorted(flows), len(flows))).root
    reachable = reach(entries(scope))
    dominator = dominators(scope)

    def dominated_by(above):
        return [place for place in reachable if dominator[place] is above]

    for gate in reachable - set(entries(scope)):
        below = reach([gate], dominated_by)
        assert below == reachable - reach(entries(scope), avoiding={gate})
