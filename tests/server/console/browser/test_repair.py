import pytest
from playwright.sync_api import expect

from flowlane import Resource
from tests.mappings.dmn.documents import decision, document, table
from tests.models import process
from tests.server.console.browser.looking import answer, card, expect_marked, notice, press, rows, shape
from tests.server.console.browser.site import EXAMPLES, ORDER

NEXT = '<job id="n" name="Next" type="next"/>'
TWO = f'<startEvent id="s"/><job id="t" name="Work" type="work"/>{NEXT}\ns -> t -> n\n'
FORK = """<startEvent id="s"/><parallelGateway id="f"/><task id="a"/><job id="t" name="Work" type="work"/>
    <parallelGateway id="j" name="Join"/>
    s -> f -> a -> j
    f -> t -> j"""


def loop(is_sequential="false"):
    return f"""<multiInstanceLoopCharacteristics isSequential="{is_sequential}">
        <zeebe:loopCharacteristics inputCollection="=items"/></multiInstanceLoopCharacteristics>"""


def deadline(on, duration):
    return f"""<boundaryEvent id="d" name="Deadline" attachedToRef="{on}">
        <timerEventDefinition><timeDuration>{duration}</timeDuration></timerEventDefinition></boundaryEvent>"""


def open_running(site, page, model, variables=None):
    site.deploy(model)
    running = site.start(variables)
    page.goto(f"{site.url}/instances/{running.key}")
    return running


def element(page, element_id):
    return card(page, "Diagram").locator(f'button[data-id="{element_id}"]')


def move_to(page, target):
    press(page, "Move token")
    expect(page.get_by_text("Choose where the token at Work is to go")).to_be_visible()
    element(page, target).click()


def open_order(site, page):
    site.deploy(ORDER)
    running = site.start({"orderId": "A"}, "order")
    page.goto(f"{site.url}/instances/{running.key}")
    expect_marked(page, active=["reserve-stock"])
    return running


def test_a_token_is_moved_on_the_diagram(site, page):
    running = open_order(site, page)
    press(page, "Move token")
    expect(page.get_by_text("Choose where the token at Reserve stock is to go")).to_be_visible()
    shape(page, "ship-order").click()
    answer(page, "Move")
    expect_marked(page, active=["ship-order"], picked=[])
    assert site.run(running.open_jobs()) == ["ship-order"]


IN_A_SUB_PROCESS = f"""<startEvent id="s"/>{NEXT}<subProcess id="sub">{loop()}
    <startEvent id="in"/><job id="t" name="Work" type="work"/>
    in -> t
    </subProcess>
    s -> sub -> n"""


@pytest.mark.parametrize(
    ("model", "items"),
    [
        (TWO.replace('"work"/>', f'"work">{loop()}</job>'), [1, 2, 3]),
        (TWO.replace('"work"/>', f'"work">{loop("true")}</job>'), [1, 2, 3]),
        (TWO.replace('"work"/>', f'"work">{loop()}</job>'), "no list"),
        (IN_A_SUB_PROCESS, [1, 2, 3]),
    ],
    ids=["parallel", "sequential", "failed", "sub-process"],
)
def test_a_token_that_leaves_a_loop_takes_the_loop_along(site, page, model, items):
    running = open_running(site, page, model, {"items": items})
    move_to(page, "n")
    expect(page.get_by_role("dialog")).to_contain_text("iterations that have not begun never run")
    answer(page, "Move")
    expect(notice(page)).to_have_text("Moved from Work to Next.")
    assert site.run(running.open_jobs()) == ["next"]


def test_one_iteration_is_told_by_its_number_and_moved_with_a_warning(site, page):
    site.deploy(IN_A_SUB_PROCESS)
    running = site.start({"items": [1, 2, 3]})
    site.run(site.engine.fail_job(site.run(site.query.jobs())[1].key, retries=0))
    page.goto(f"{site.url}/instances/{running.key}")
    move_to(page, "n")
    page.get_by_label("Token", exact=True).select_option(label="Only iteration 2, with an incident")
    expect(page.get_by_role("dialog")).to_contain_text("can run twice")
    answer(page, "Move")
    expect(notice(page)).to_have_text("Moved from Work to Next.")
    assert (sorted(site.run(running.open_jobs())), site.run(site.query.incidents())) == (["next", "work", "work"], [])


@pytest.mark.parametrize(
    ("kind", "target", "warning"),
    [("parallel", "j", "wait for ever"), ("parallel", "n", "wait for ever"), ("inclusive", "n", "can run twice")],
)
def test_a_join_shows_its_token_and_a_move_around_it_is_warned_of(site, page, kind, target, warning):
    open_running(site, page, FORK.replace('parallelGateway id="j"', f'{kind}Gateway id="j"') + f" -> n\n{NEXT}")
    expect(element(page, "j").get_by_role("img", name="A token waits to be joined")).to_be_visible()
    move_to(page, target)
    expect(page.get_by_role("dialog").locator(".note")).to_contain_text(warning)


def test_a_token_that_leaves_a_sub_process_takes_its_other_paths_along(site, page):
    inside = FORK.replace('<task id="a"/>', '<job id="a" type="other"/>')
    model = f'<startEvent id="out"/><subProcess id="sub">{inside}\n</subProcess>{NEXT}\nout -> sub -> n'
    running = open_running(site, page, model)
    press(page, "Move token")
    expect(page.get_by_text("Choose an element that has a token")).to_be_visible()
    element(page, "t").click()
    element(page, "n").click()
    expect(page.get_by_role("dialog")).to_contain_text("sub is terminated, with all that is active in it")
    answer(page, "Move")
    expect(notice(page)).to_have_text("Moved from Work to Next.")
    assert site.run(running.open_jobs()) == ["next"]


def test_all_of_them_are_only_those_that_are_listed(site, page):
    inner = f"""<subProcess id="inner">{loop()}<startEvent id="i"/><job id="t" name="Work" type="work"/>
        <job id="u" type="later"/>
        i -> t -> u
        </subProcess>"""
    outer = f'<subProcess id="outer">{loop()}<startEvent id="o"/>{inner}{NEXT}\no -> inner -> n\n</subProcess>'
    site.deploy(f'<startEvent id="s"/>{outer}\ns -> outer'.replace('"=items"', '"=[1, 2, 3]"', 1))
    running = site.start({"items": [1]})
    site.run(running.complete("work"))
    page.goto(f"{site.url}/instances/{running.key}")
    press(page, "Move token")
    expect(page.get_by_text("Choose an element that has a token")).to_be_visible()
    element(page, "t").click()
    element(page, "n").click()
    page.get_by_label("Token", exact=True).select_option(label="All of them")
    answer(page, "Move")
    expect(notice(page)).to_have_text("Moved from Work to Next.")
    assert sorted(site.run(running.open_jobs())) == ["later", "next", "next"]


def test_a_token_that_is_on_its_way_out_is_moved_with_a_warning(site, page):
    listener = '<zeebe:taskListeners><zeebe:taskListener eventType="canceling" type="tidy"/></zeebe:taskListeners>'
    task = f'<userTask id="t" name="Work"><zeebe:userTask/>{listener}</userTask>'
    open_running(site, page, f'<startEvent id="s"/>{task}{NEXT}{deadline("t", "PT1H")}\ns -> t -> n')
    site.run(site.shop.advance(3600))
    move_to(page, "n")
    expect(page.get_by_role("dialog")).to_contain_text("still takes its own path")


def test_a_move_follows_the_instance_and_tells_of_an_incident(site, page):
    failing = '<scriptTask id="x"><zeebe:script expression="=assert(1, false)" resultVariable="r"/></scriptTask>'
    running = open_running(site, page, f"{TWO}{failing}\nn -> x")
    press(page, "Move token")
    expect(page.get_by_text("Choose where the token at Work is to go")).to_be_visible()
    site.run(running.complete("work"))
    expect(page.get_by_text("Choose an element that has a token")).to_be_visible()
    element(page, "n").click()
    element(page, "x").click()
    answer(page, "Move")
    expect(notice(page)).to_have_text("Moved from Next to x. That led to 1 new incident.")


def test_only_the_plan_that_is_in_sight_is_carried_out(site, page):
    running = open_running(site, page, TWO + deadline("n", "PT1H"))
    site.deploy(TWO)
    press(page, "Migrate")
    expect(card(page, "Plan")).to_contain_text("Work goes on as Work.")
    site.run(running.complete("work"))
    answer(page, "Migrate")
    expect(page.get_by_role("dialog")).to_contain_text("the instance has changed")
    expect(card(page, "Plan")).to_contain_text("Stops waiting for the timer of Deadline")

    site.deploy(TWO + '<task id="third"/>')
    site.run(site.engine.migrate(running.key))
    answer(page, "Migrate")
    expect(card(page, "Plan")).to_contain_text("migrated meanwhile, to p, version 3")
    assert site.run(site.query.instance(running.key)).version == 3


def test_no_older_version_or_other_process_is_chosen_unasked(site, page):
    site.deploy(TWO + '<task id="older"/>')
    site.deploy(process(TWO, "payroll"))
    open_running(site, page, TWO)
    press(page, "Migrate")
    expect(card(page, "Plan")).to_contain_text("It runs the latest version")
    page.get_by_label("To", exact=True).select_option(label="p, version 1")
    expect(card(page, "Plan")).to_contain_text("Work goes on as Work.")


def test_a_join_is_paired_and_a_timer_set_anew_in_a_migration(site, page):
    running = open_running(site, page, f"{FORK}\n{deadline('t', 'PT1H')}")
    site.deploy(FORK.replace('"j" name="Join"', '"k" name="Meet"').replace("> j", "> k") + "\n" + deadline("t", "P30D"))
    press(page, "Migrate")
    expect(card(page, "Plan")).to_contain_text("'j' holds tokens")
    page.get_by_label("Pair another element or flow").select_option(label="Join (j)")
    page.get_by_label("Join becomes", exact=True).select_option(label="Meet")
    expect(card(page, "Plan")).to_contain_text("Deadline goes on as Deadline.")
    page.get_by_label("Deadline becomes").select_option(label="Nothing")
    expect(card(page, "Plan")).to_contain_text("Begins to wait for the timer of Deadline")
    answer(page, "Migrate")
    expect(notice(page)).to_have_text("Migrated to p, version 2.")
    [timer] = site.run(site.query.timers(instance_key=running.key))
    assert (timer.due_at - site.engine.now()).days == 30


def test_a_migration_shows_its_plan_or_its_obstacle_first(site, page):
    running = open_order(site, page)
    site.deploy(
        Resource(
            "order.bpmn",
            ORDER.read_bytes()
            .replace(b'"reserve-stock', b'"hold-stock')
            .replace(b'name="Reserve stock"', b'name="Hold stock"'),
        )
    )
    press(page, "Migrate")
    expect(card(page, "Plan").locator(".problem")).to_contain_text("reserve-stock")
    answer(page, "Migrate")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was migrated")
    page.get_by_label("Reserve stock becomes").select_option(label="Hold stock")
    expect(card(page, "Plan")).to_contain_text("Reserve stock goes on as Hold stock.")
    assert site.run(site.query.instance(running.key)).version == 1
    answer(page, "Migrate")
    expect(notice(page)).to_have_text("Migrated to order, version 2.")
    expect_marked(page, active=["hold-stock"])


def test_an_instance_is_suspended_and_resumed(site, page):
    running = open_order(site, page)
    for action, state in (("Suspend", "Suspended"), ("Resume", "Active")):
        press(page, action)
        answer(page, action)
        expect(page.get_by_role("heading", level=1)).to_contain_text(state)
        assert site.run(site.query.instance(running.key)).suspended == (action == "Suspend")


def test_a_job_type_is_throttled_and_paused(site, page):
    open_order(site, page)
    page.get_by_role("link", name="Jobs").click()
    expect(rows(page).get_by_role("cell")).to_contain_text(["reserve-stock", "1", "0", "0"])
    press(page, "Throttle reserve-stock")
    answer(page, "Save", {"Jobs started": "5", "Within seconds": "2", "Jobs at once": "3"})
    press(page, "Pause reserve-stock")
    expect(rows(page)).to_contain_text("Paused5 in 2 s, 3 at once")
    [throttle] = site.run(site.query.throttles())
    assert (throttle.rate, throttle.per, throttle.concurrency, throttle.paused) == (5, 2, 3, True)
    press(page, "Resume reserve-stock")
    expect(rows(page)).not_to_contain_text("Paused")


def test_a_throttle_does_not_overwrite_a_change_that_it_has_not_seen(site, page):
    site.run(site.engine.throttle("work", rate=5))
    page.goto(f"{site.url}/jobs")
    press(page, "Throttle work")
    site.run(site.engine.throttle("work", rate=5, concurrency=2))
    answer(page, "Save", {"Jobs started": "6"})
    expect(page.get_by_role("dialog")).to_contain_text("changed meanwhile, to 5 in 1 s, 2 at once")
    assert site.run(site.query.throttles())[0].rate == 5
    answer(page, "Save")
    expect(notice(page)).to_have_text("work: 6 in 1 s.")


def test_the_matched_rule_of_a_long_table_is_named_and_in_sight(site, page):
    rules = table(["n"], ["fee"], *(f"{n}|{n}" for n in range(1, 152)), policy="COLLECT", aggregation="SUM")
    site.deploy(Resource("rules.dmn", document(decision("d", rules))))
    called = '<businessRuleTask id="b"><zeebe:calledDecision decisionId="d" resultVariable="r"/></businessRuleTask>'
    open_running(site, page, f'<startEvent id="s"/>{called}\ns -> b', {"n": 140})
    card(page, "Decisions").get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("COLLECT SUM")
    expect(page.get_by_role("dialog")).to_contain_text("Rule 140 matched.")
    expect(page.get_by_role("rowheader", name="140 ✓ matched")).to_be_in_viewport()


def test_a_decisions_table_shows_the_rules_that_matched(site, page):
    [definition] = site.deploy(EXAMPLES / "decision_table").processes
    running = site.start({"country": "FR", "weightKg": 45, "express": False}, definition.process_id)
    page.goto(f"{site.url}/instances/{running.key}")
    card(page, "Decisions").get_by_role("button").click()
    expect(page.get_by_role("dialog").get_by_role("rowheader")).to_have_text(["1", "2 ✓ matched", "3", "4", "5"])
