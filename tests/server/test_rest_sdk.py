"""Every operation, through Camunda's client and a real server. The tests share servers, so each has its own ids."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import pytest
from camunda_orchestration_sdk import CamundaAsyncClient, ConnectedJobContext, WorkerConfig, models

from tests.mappings.dmn import documents as dmn
from tests.models import bpmn, process
from tests.server.running import running_server
from tests.server.sdk import CLIENTS, USERS, Sdk, refused

MESSAGE = '<message id="m" name="{}"><zeebe:subscription correlationKey="=id"/></message>'


@pytest.fixture(scope="module", params=["NONE", "BASIC", "OAUTH"])
def sdk(request, tmp_path_factory):
    secrets = {"NONE": {}, "BASIC": {"FLOWLANE_USERS": USERS}, "OAUTH": {"FLOWLANE_CLIENTS": CLIENTS}}[request.param]
    with running_server(tmp_path_factory.mktemp("rest") / "test.db", "--clock-control", **secrets) as server:
        sdk = Sdk(server.url, request.param)
        with sdk.client:
            yield sdk
        assert server.stop() == 0
        assert "Traceback" not in server.log()


def through(element):
    """A process around one element with the id `t`."""
    return f'<startEvent id="s"/>{element}<endEvent id="e"/>\ns -> t -> e'


def job(type, inside=""):
    return through(f'<job id="t" type="{type}">{inside}</job>')


def test_the_server_describes_itself(sdk):
    topology = sdk.get_topology()
    assert (topology["clusterSize"], topology["gatewayVersion"]) == (1, "8.10.0")
    assert sdk.url.endswith(f":{topology['brokers'][0]['port']}")
    assert sdk.get_status() is None
    assert sdk.get_license()["isCommercial"] is False
    expected = {"NONE": "anonymous", "BASIC": "ada", "OAUTH": "shop"}[sdk.configuration["CAMUNDA_AUTH_STRATEGY"]]
    assert sdk.get_authentication()["username"] == expected
    with refused(501, "POST /v2/users/search"):
        sdk.search_users()


def test_definitions_are_deployed_read_and_deleted(sdk):
    form = b'{"id": "intake", "components": []}'
    tagged = '<zeebe:versionTag value="first"/><startEvent id="s"><zeebe:formDefinition formId="intake"/></startEvent>'
    first, deployed_form = sdk.deploy(hire_bpmn=tagged, intake_form=form)
    [second] = sdk.deploy(hire_bpmn='<startEvent id="é"/>')
    key, later_key = first["processDefinitionKey"], second["processDefinitionKey"]

    def versions(**filter):
        return [each["version"] for each in sdk.find("process_definitions", processDefinitionId="hire", **filter)]

    assert (versions(), versions(isLatestVersion=True), versions(hasStartForm=True)) == ([1, 2], [2], [1])
    assert sdk.get_process_definition(key).items() >= {"versionTag": "first", "hasStartForm": True}.items()
    assert sdk.get_process_definition_xml(later_key) == bpmn(process('<startEvent id="é"/>', "hire")).decode()
    assert sdk.get_start_process_form(key) == sdk.get_form_by_key(deployed_form["formKey"])
    assert sdk.get_start_process_form(key)["schema"] == form.decode()
    assert sdk.http.get(f"/process-definitions/{later_key}/form").status_code == 204  # the client cannot read that

    def started(**body):
        return sdk.create_process_instance(**body)["processDefinitionVersion"]

    assert started(processDefinitionId="hire", processDefinitionVersion=-1) == 2
    assert started(processDefinitionId="hire", processDefinitionVersion=1) == 1
    assert started(processDefinitionId="hire", processDefinitionVersionTag="first") == 1
    assert started(processDefinitionKey=key) == 1

    assert sdk.delete_resource(later_key)["resourceKey"] == later_key
    assert (versions(), versions(isLatestVersion=True), versions(state="DELETED")) == ([1], [1], [2])
    with refused(404):
        started(processDefinitionKey=later_key)
    with refused(400, "broken.bpmn"):
        sdk.deploy(fine_bpmn=job("x"), broken_bpmn=b"<")
    assert sdk.find("process_definitions", processDefinitionId="fine") == []


def test_a_job_is_taken_updated_and_completed(sdk):
    sdk.deploy(pack_bpmn=job("pack", '<zeebe:taskHeaders><zeebe:header key="h" value="v"/></zeebe:taskHeaders>'))
    key = sdk.start("pack", variables={"a": 1, "b": "x"}, tags=["rush"], businessId="B-1")
    [taken] = sdk.take("pack", worker="w", fetchVariable=["b", "absent"])
    expected = {"variables": {"b": "x"}, "customHeaders": {"h": "v"}, "tags": ["rush"], "businessId": "B-1"}
    assert taken.items() >= (expected | {"processInstanceKey": key, "worker": "w", "retries": 3}).items()
    assert sdk.take("pack") == []

    sdk.update_job(taken["jobKey"], changeset={"retries": 7, "timeout": 600_000})
    [found] = sdk.find("jobs", processInstanceKey=key, state="CREATED", kind="BPMN_ELEMENT", worker="w")
    assert found["retries"] == 7
    assert datetime.fromisoformat(found["deadline"]).timestamp() * 1000 > taken["deadline"]

    sdk.complete_job(taken["jobKey"], variables={"a": [2]})
    assert (sdk.state(key), sdk.variables(key)) == ("COMPLETED", {"a": "[2]", "b": '"x"'})
    assert [each["elementId"] for each in sdk.get_process_instance_sequence_flows(key)["items"]] == ["s_t", "t_e"]
    counts = sdk.get_process_instance_statistics(key)["items"]
    assert {each["elementId"]: each["completed"] for each in counts} == {"s": 1, "t": 1, "e": 1}
    with refused(404):
        sdk.complete_job(taken["jobKey"])
    sdk.delete_process_instance(key)
    with refused(404):
        sdk.state(key)


def test_an_incident_is_found_from_above_and_resolved(sdk):
    sdk.deploy(
        outer_bpmn=through('<callActivity id="t"><zeebe:calledElement processId="inner"/></callActivity>'),
        inner_bpmn=job("flaky"),
    )
    key, other = sdk.start("outer"), sdk.start("outer")
    taken, _ = sdk.take("flaky")
    child = taken["processInstanceKey"]
    assert [each["processInstanceKey"] for each in sdk.get_process_instance_call_hierarchy(child)] == [key, child]
    assert sdk.get_process_instance_call_hierarchy(key) == []

    sdk.fail_job(taken["jobKey"], retries=1, retryBackOff=600_000)
    assert [each["jobKey"] for each in sdk.find("jobs", type="flaky", state="FAILED")] == [taken["jobKey"]]
    retrying = sdk.find("process_instances", processDefinitionId="inner", hasRetriesLeft=True)
    assert [each["processInstanceKey"] for each in retrying] == [child]
    sdk.cancel_process_instance(key)
    assert (sdk.state(key), sdk.state(child)) == ("TERMINATED", "TERMINATED")

    [taken] = sdk.find("jobs", type="flaky")
    sdk.fail_job(taken["jobKey"], errorMessage="out of paper")
    [incident] = sdk.search_process_instance_incidents(other)["items"]
    assert incident.items() >= {"errorType": "JOB_NO_RETRIES", "errorMessage": "out of paper"}.items()
    assert sdk.search_process_instance_incidents(key)["items"] == []
    assert sdk.search_element_instance_incidents(sdk.active(other)["t"], filter={})["items"] == [incident]
    assert sdk.get_element_instance(taken["elementInstanceKey"])["incidentKey"] == incident["incidentKey"]
    [failing] = sdk.find("process_instances", errorMessage={"$like": "*paper"}, hasIncident=True)
    assert failing["parentProcessInstanceKey"] == other

    with refused(409, "no retries"):
        sdk.resolve_incident(incident["incidentKey"])
    sdk.update_job(taken["jobKey"], changeset={"retries": 1})
    sdk.resolve_incident(incident["incidentKey"])
    assert sdk.get_incident(incident["incidentKey"])["state"] == "RESOLVED"
    sdk.throw_job_error(sdk.take("flaky")[0]["jobKey"], errorCode="JAM")
    [uncaught] = sdk.find("incidents", processDefinitionId="inner", state="ACTIVE")
    assert uncaught["errorType"] == "UNHANDLED_ERROR_EVENT"


def test_the_clients_own_worker_completes_an_awaited_instance(sdk):
    sdk.deploy(double_bpmn=job("double"))

    async def double(job: ConnectedJobContext):
        return {"result": job.variables["n"] * 2}

    async def run():
        async with CamundaAsyncClient(sdk.configuration) as client:
            worker = client.create_job_worker(WorkerConfig("double", 60_000), double)
            body = {"processDefinitionId": "double", "variables": {"n": 21}, "requestTimeout": 60_000}
            body |= {"awaitCompletion": True, "fetchVariables": ["result"]}
            try:
                return await client.create_process_instance(data=models.ProcessCreationById.from_dict(body))
            finally:
                await worker.aclose()

    assert asyncio.run(run()).variables.to_dict() == {"result": 42}


def test_an_awaited_instance_outlives_its_request(sdk):
    sdk.deploy(stuck_bpmn=through('<callActivity id="t"><zeebe:calledElement processId="absent"/></callActivity>'))
    with refused(504, "It has incident"):
        sdk.start("stuck", awaitCompletion=True, requestTimeout=20)
    assert [each["state"] for each in sdk.find("process_instances", processDefinitionId="stuck")] == ["ACTIVE"]


def test_instances_are_started_midway_modified_and_migrated(sdk):
    steps = (
        '<startEvent id="s"/><job id="a" type="m"/><job id="b" type="m"/><job id="{0}" type="m"/>\ns -> a -> b -> {0}'
    )
    sdk.deploy(steps_bpmn=steps.format("c"))
    key = sdk.start("steps", startInstructions=[{"elementId": "b"}])
    assert sdk.active(key).keys() == {"b"}

    variables = [{"variables": {"wide": 1}}, {"variables": {"narrow": 2}, "scopeId": "a"}]
    sdk.modify_process_instance(
        key,
        activateInstructions=[
            {"elementId": "a", "ancestorElementInstanceKey": "-1", "variableInstructions": variables}
        ],
        terminateInstructions=[{"elementInstanceKey": sdk.active(key)["b"]}],
    )
    [(element_id, element_key)] = sdk.active(key).items()
    assert (element_id, sdk.variables(key), sdk.variables(element_key)) == ("a", {"wide": "1"}, {"narrow": "2"})

    source = {"sourceType": "byId", "sourceElementId": "a"}
    move = {"targetElementId": "c", "ancestorScopeInstruction": {"ancestorScopeType": "sourceParent"}}
    sdk.modify_process_instance(key, moveInstructions=[move | {"sourceElementInstruction": source}])
    target = sdk.deploy(steps_bpmn=steps.format("d"))[0]["processDefinitionKey"]
    pairs = [{"sourceElementId": "c", "targetElementId": "d"}]
    sdk.migrate_process_instance(key, targetProcessDefinitionKey=target, mappingInstructions=pairs)
    assert (sdk.active(key).keys(), sdk.get_process_instance(key)["processDefinitionVersion"]) == ({"d"}, 2)

    short = sdk.start("steps", runtimeInstructions=[{"type": "TERMINATE_PROCESS_INSTANCE", "afterElementId": "a"}])
    sdk.complete_job(sdk.find("jobs", processInstanceKey=short)[0]["jobKey"])
    assert sdk.state(short) == "TERMINATED"


def test_variables_are_set_searched_and_cut(sdk):
    sdk.deploy(notes_bpmn=job("notes"))
    key = sdk.start("notes", variables={"note": "x" * 9000, "ref": "N-1"})
    element = sdk.active(key)["t"]
    sdk.create_element_instance_variables(element, variables={"near": True}, local=True)
    sdk.create_element_instance_variables(element, variables={"far": None})
    assert (sdk.variables(element), sdk.variables(key)["far"]) == ({"near": "true"}, "null")

    [cut] = sdk.find("variables", processInstanceKey=key, isTruncated=True)
    assert (len(cut["value"]), cut["isTruncated"]) == (8191, True)
    [whole] = sdk.search_variables(filter={"variableKey": cut["variableKey"]}, truncate_values=False)["items"]
    assert whole["value"] == sdk.get_variable(cut["variableKey"])["value"] == json.dumps("x" * 9000)
    [found] = sdk.find("process_instances", variables=[{"name": "ref", "value": {"$in": ['"N-1"', '"N-2"']}}])
    assert found["processInstanceKey"] == key


def test_messages_signals_and_conditions_reach_instances(sdk):
    sdk.deploy(
        paid_bpmn=MESSAGE.format("paid") + process(through('<receiveTask id="t" messageRef="m"/>'), "paid"),
        alarm_bpmn='<signal id="g" name="alarm"/>'
        + process(
            through('<intermediateCatchEvent id="t"><signalEventDefinition signalRef="g"/></intermediateCatchEvent>'),
            "alarm",
        ),
        hot_bpmn='<startEvent id="s"><conditionalEventDefinition><condition>=heat &gt; 9</condition>'
        "</conditionalEventDefinition></startEvent>",
    )
    key = sdk.start("paid", variables={"id": "A"})
    [subscription] = sdk.find("message_subscriptions", messageName="paid", messageSubscriptionState="CREATED")
    assert (subscription["correlationKey"], subscription["processInstanceKey"]) == ("A", key)
    with refused(404):
        sdk.correlate_message(name="paid", correlationKey="B")
    assert sdk.correlate_message(name="paid", correlationKey="A")["processInstanceKey"] == key

    sdk.publish_message(name="paid", correlationKey="dropped")
    assert sdk.state(sdk.start("paid", variables={"id": "dropped"})) == "ACTIVE"
    kept = {"name": "paid", "correlationKey": "kept", "timeToLive": 600_000, "messageId": "1", "variables": {"sum": 5}}
    sdk.publish_message(**kept)
    with refused(409, "ALREADY_EXISTS"):
        sdk.publish_message(**kept)
    assert sdk.variables(sdk.start("paid", variables={"id": "kept"}))["sum"] == "5"

    waiting = sdk.start("alarm")
    sdk.broadcast_signal(signalName="alarm")
    assert sdk.state(waiting) == "COMPLETED"
    assert sdk.evaluate_conditionals(variables={"heat": 1})["processInstances"] == []
    [started] = sdk.evaluate_conditionals(variables={"heat": 10})["processInstances"]
    assert sdk.variables(started["processInstanceKey"]) == {"heat": "10"}


def test_wait_states_show_every_kind_of_wait(sdk):
    events = {
        "timer": "<timerEventDefinition><timeDuration>P9999D</timeDuration></timerEventDefinition>",
        "message": '<messageEventDefinition messageRef="m"/>',
        "signal": '<signalEventDefinition signalRef="g"/>',
        "condition": "<conditionalEventDefinition><condition>=go = true</condition></conditionalEventDefinition>",
    }
    body = '<startEvent id="s"/><job id="job" type="w"/><userTask id="user_task"><zeebe:userTask/></userTask>'
    body += "".join(
        f'<intermediateCatchEvent id="{id}">{event}</intermediateCatchEvent>' for id, event in events.items()
    )
    body += "".join(f"\ns -> {id}" for id in (*events, "job", "user_task"))
    sdk.deploy(waits_bpmn=MESSAGE.format("w") + '<signal id="g" name="w"/>' + process(body, "waits"))
    key = sdk.start("waits", variables={"id": "1"})
    waits = sdk.find("element_instance_wait_states", processInstanceKey=key)
    kinds = {each["elementId"]: each["details"]["waitStateType"].lower() for each in waits}
    assert kinds == {id: id for id in (*events, "job", "user_task")}
    [message] = sdk.find("element_instance_wait_states", processInstanceKey=key, waitStateType="MESSAGE")
    assert message["details"] == {"waitStateType": "MESSAGE", "messageName": "w", "correlationKey": "1"}


def test_a_user_task_is_assigned_updated_and_completed(sdk):
    task = """<userTask id="t" name="Review"><zeebe:userTask/><zeebe:formDefinition formId="review"/>
        <zeebe:assignmentDefinition candidateGroups="legal,sales"/>
        <zeebe:ioMapping><zeebe:input source="=2" target="level"/></zeebe:ioMapping></userTask>"""
    sdk.deploy(review_bpmn=through(task), review_form=b'{"id": "review"}')
    key = sdk.start("review", variables={"level": 1, "case": "C"})
    having = {
        "processInstanceVariables": [{"name": "level", "value": "1"}],
        "localVariables": [{"name": "level", "value": "2"}],
    }
    [found] = sdk.find("user_tasks", candidateGroup="legal", state="CREATED", **having)
    task_key = found["userTaskKey"]
    assert sdk.get_user_task_form(task_key)["formId"] == "review"
    for search in (sdk.search_user_task_variables, sdk.search_user_task_effective_variables):
        visible = search(task_key, sort=[{"field": "name"}])["items"]
        assert [(each["name"], each["value"]) for each in visible] == [("case", '"C"'), ("level", "2")]

    sdk.assign_user_task(task_key, assignee="ada")
    with refused(409, "ada"):
        sdk.assign_user_task(task_key, assignee="bob", allowOverride=False)
    sdk.assign_user_task(task_key, assignee="bob")
    assert sdk.get_user_task(task_key)["assignee"] == "bob"
    sdk.unassign_user_task(task_key)
    sdk.update_user_task(task_key, changeset={"priority": 80, "dueDate": "2031-01-01T01:00:00+01:00"})
    [found] = sdk.find("user_tasks", processInstanceKey=key, dueDate={"$lte": "2031-01-01T00:00:00+00:00"})
    assert found.items() >= {"assignee": None, "priority": 80, "candidateGroups": ["legal", "sales"]}.items()

    sdk.complete_user_task(task_key, variables={"ok": True})
    assert (sdk.get_user_task(task_key)["state"], sdk.variables(key)["ok"]) == ("COMPLETED", "true")


def test_a_task_listener_denies_and_corrects(sdk):
    listener = '<zeebe:taskListeners><zeebe:taskListener eventType="assigning" type="vet"/></zeebe:taskListeners>'
    sdk.deploy(vet_bpmn=through(f'<userTask id="t"><zeebe:userTask/>{listener}</userTask>'))
    task_key = sdk.find("user_tasks", processInstanceKey=sdk.start("vet"))[0]["userTaskKey"]
    for result, assignee in (({"denied": True}, None), ({"corrections": {"assignee": "bob"}}, "bob")):
        sdk.assign_user_task(task_key, assignee="ada")
        [taken] = sdk.take("vet")
        assert (taken["kind"], taken["listenerEventType"]) == ("TASK_LISTENER", "ASSIGNING")
        assert taken["userTask"]["assignee"] == "ada"
        sdk.complete_job(taken["jobKey"], result={"type": "userTask", **result})
        assert sdk.get_user_task(task_key)["assignee"] == assignee


def test_ad_hoc_activities_are_activated_by_call_and_by_job(sdk):
    scope = '<adHocSubProcess id="t">{}<job id="a" type="tool"/><job id="b" type="tool"/></adHocSubProcess>'
    sdk.deploy(
        tools_bpmn=through(scope.format("")), agent_bpmn=through(scope.format('<zeebe:taskDefinition type="agent"/>'))
    )
    key = sdk.start("tools")
    sdk.activate_ad_hoc_sub_process_activities(
        sdk.active(key)["t"], elements=[{"elementId": "b", "variables": {"n": 1}}]
    )
    assert [(each["elementId"], each["variables"]["n"]) for each in sdk.take("tool")] == [("b", 1)]

    key = sdk.start("agent")
    result = {"type": "adHocSubProcess", "activateElements": [{"elementId": "a"}]}
    sdk.complete_job(sdk.take("agent")[0]["jobKey"], result=result)
    sdk.complete_job(sdk.take("tool")[0]["jobKey"])
    result = {"type": "adHocSubProcess", "isCompletionConditionFulfilled": True}
    sdk.complete_job(sdk.take("agent")[0]["jobKey"], result=result)
    assert sdk.state(key) == "COMPLETED"


def test_decisions_are_evaluated_and_read_back(sdk):
    source = dmn.document(
        dmn.decision("size", dmn.table(["weight"], ["size"], '< 10|"small"', '> 5|"large"')),
        dmn.decision("label", dmn.literal('size + " parcel"'), requires=["size"]),
    )
    size, label, graph = sdk.deploy(parcels_dmn=source)
    key, graph_key = label["decisionDefinitionKey"], graph["decisionRequirementsKey"]
    assert sdk.find("decision_definitions", name="Label", isLatestVersion=True) == [sdk.get_decision_definition(key)]
    assert sdk.find("decision_requirements", resourceName="parcels.dmn") == [sdk.get_decision_requirements(graph_key)]
    assert sdk.get_decision_definition_xml(key) == sdk.get_decision_requirements_xml(graph_key) == source.decode()

    result = sdk.evaluate_decision(decisionDefinitionId="label", variables={"weight": 2})
    first, last = result["evaluatedDecisions"]
    assert (result["output"], first["decisionDefinitionKey"]) == ('"small parcel"', size["decisionDefinitionKey"])
    assert [(each["ruleIndex"], each["evaluatedOutputs"][0]["outputValue"]) for each in first["matchedRules"]] == [
        (1, '"small"')
    ]
    stored = sdk.get_decision_instance(first["decisionEvaluationInstanceKey"])
    assert (stored["decisionDefinitionId"], stored["result"]) == ("size", '"small"')
    assert stored["evaluatedInputs"] == first["evaluatedInputs"] != []
    [listed] = sdk.find("decision_instances", decisionDefinitionKey=key, state="EVALUATED")
    assert listed["decisionEvaluationInstanceKey"] == last["decisionEvaluationInstanceKey"]

    failed = sdk.evaluate_decision(decisionDefinitionKey=key, variables={"weight": 7})
    assert failed["failedDecisionDefinitionId"] == "size"
    assert [each["evaluationFailure"] for each in sdk.find("decision_instances", state="FAILED")] == [
        failed["failureMessage"]
    ]
    with refused(404):
        sdk.evaluate_decision(decisionDefinitionId="absent")


def test_expressions_see_a_scope_and_give_warnings(sdk):
    sdk.deploy(sums_bpmn=job("sums"))
    key = sdk.start("sums", variables={"a": 1, "b": 1})
    assert sdk.evaluate_expression(expression="=a + b", scopeKey=key, variables={"b": 2})["result"] == 3
    assert sdk.evaluate_expression(expression="a + b", scopeKey=key)["result"] == "a + b"
    assert "absent" in sdk.evaluate_expression(expression="=absent", scopeKey=key)["warnings"][0]["message"]
    with refused(400):
        sdk.evaluate_expression(expression="=1 +", scopeKey=key)


def test_setting_the_clock_fires_timers(sdk):
    timer = "<timerEventDefinition><timeDuration>P1D</timeDuration></timerEventDefinition>"
    sdk.deploy(nap_bpmn=through(f'<intermediateCatchEvent id="t">{timer}</intermediateCatchEvent>'))
    key, later = sdk.start("nap"), datetime.now(UTC).replace(microsecond=0) + timedelta(days=2)
    sdk.pin_clock(timestamp=int(later.timestamp() * 1000))
    try:
        assert datetime.fromisoformat(sdk.get_process_instance(key)["endDate"]) == later
        assert (
            sdk.evaluate_expression(expression="=string(today())", scopeKey=key)["result"] == later.date().isoformat()
        )
    finally:
        sdk.reset_clock()
    assert datetime.fromisoformat(sdk.get_process_instance(sdk.start("nap"))["startDate"]) < later


def test_searches_filter_sort_and_page(sdk):
    sdk.deploy(many_bpmn=job("many"))
    for number in range(5):
        sdk.start("many", businessId=f"M-{number}", tags=["all", "odd" if number % 2 else "even"])

    def search(page=None, **filter):
        query = {
            "filter": {"processDefinitionId": "many", **filter},
            "sort": [{"field": "businessId", "order": "DESC"}],
        }
        reply = sdk.search_process_instances(**query, page=page or {})
        return "".join(each["businessId"][-1] for each in reply["items"]), reply["page"]

    first, page = search({"limit": 2})
    second, page = search({"limit": 2, "after": page["endCursor"]})
    assert (first, second, page["totalItems"]) == ("43", "21", 5)
    assert search({"limit": 1, "before": page["startCursor"]})[0] == "3"
    assert search({"from": 3})[0] == "10"
    assert search(tags=["all", "odd"])[0] == "31"
    assert search(**{"$or": [{"businessId": "M-0"}, {"businessId": {"$like": "?-4"}}]})[0] == "40"
    assert search(elementId="t", elementInstanceState="ACTIVE", tenantId="<default>")[0] == "43210"
    assert search(elementId="s", elementInstanceState="ACTIVE")[0] == ""
    assert search(tenantId="other")[0] == ""
