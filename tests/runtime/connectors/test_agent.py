import asyncio

import pytest
from pydantic_ai.messages import BinaryContent, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from flowlane.connectors.agent import agent_connector
from tests.models import process
from tests.runtime.connectors.templates import (
    all_that_is_stored,
    complaint,
    headers,
    mappings,
    properties,
    run_task,
    task,
)

pytestmark = pytest.mark.anyio

SUB_PROCESS, TASK = "io.camunda.agenticai:aiagent-job-worker:1", "io.camunda.agenticai:aiagent:1"
RESULT = "={id: toolCall._meta.id, name: toolCall._meta.name, content: toolCallResult}"
SUM = '=fromAi(toolCall.a, "The first", "number") + '
SUM += 'fromAi(toolCall.b, "The second", "number", {minimum: 0}, {required: false})'
TOOLS = f"""
    <scriptTask id="add" name="Add"><documentation> Adds two numbers. </documentation>
      {mappings({"sum": SUM})}<zeebe:script expression="=sum" resultVariable="toolCallResult"/></scriptTask>
    <job id="ask" name="Ask a person" type="ask">{mappings({"question": "=fromAi(toolCall.question)"})}</job>"""
EVENT = """<subProcess id="noted" triggeredByEvent="true">
    <startEvent id="note" isInterrupting="false"><messageEventDefinition messageRef="m"/></startEvent></subProcess>"""
MCP = properties({"io.camunda.agenticai.gateway.type": "mcpClient"})
PROMPTS = {"data.systemPrompt.prompt": "Be brief.", "data.userPrompt.prompt": "=question"}


def agent(inputs=None, inside=TOOLS, retries=1, **entries):
    fields = {"provider.type": "openai", **PROMPTS, "agentContext": "=agent.context", "agent": None} | (inputs or {})
    body = f"""<startEvent id="s"/><adHocSubProcess id="box">
        <zeebe:taskDefinition type="{SUB_PROCESS}" retries="{retries}"/>{headers(retryBackoff="PT0S", **entries)}
        <zeebe:adHoc outputCollection="toolCallResults" outputElement="{RESULT}"/>
        {mappings(fields, {"agent": "=agent"})}{inside}</adHocSubProcess>
        <boundaryEvent id="caught" attachedToRef="box"><errorEventDefinition/></boundaryEvent>
        s -> box"""
    return '<message id="m" name="note"><zeebe:subscription correlationKey="=1"/></message>' + process(body)


def call(name, id="", **arguments):
    return ToolCallPart(name, arguments, id)


@pytest.fixture
def script(shop):
    """Gives the model its answers, and a list of what it was shown: the parts, and the rest of the request."""

    def give(*answers, **options):
        remaining, shown = list(answers), []

        async def answer(messages, info):
            shown.append(([part for each in messages for part in each.parts], info))
            given = remaining.pop(0)
            if isinstance(given, Exception):
                raise given
            return ModelResponse([TextPart(given)] if isinstance(given, str) else given)

        shop.workers = agent_connector(model=FunctionModel(answer), **options)
        shop.engine.include(shop.workers)
        return shown

    return give


def contents(request):
    return [getattr(part, "content", None) or part.tool_name for part in request[0]]


async def start(shop, model, **variables):
    await shop.deploy(model)
    instance = await shop.start({"question": "Well?", **variables})
    await shop.engine.settle()
    return instance


@pytest.mark.parametrize("storage", ["in-process", "camunda-document"])
async def test_tools_run_side_by_side_and_a_restart_repeats_no_call(shop, script, storage):
    calls = [call("ask", "1", question="May I?"), call("add", "2", a=1, b=2), call("add", "2", a=10, b=20)]
    shown = script(calls, [call("add", a=0, b=5)], [call("add", a=0, b=6)], "Done.", "Again.")
    model = agent({"data.memory.storage.type": storage, "data.response.includeAgentContext": "=true"})
    instance = await start(shop, model)
    [job] = await shop.engine.activate_jobs("ask")
    assert (job.variables["question"], job.variables["toolCall"]["_meta"]) == ("May I?", {"id": "1", "name": "ask"})
    await shop.restart()
    await shop.engine.complete_job(job.key)
    result = (await shop.engine.result(instance.key))["agent"]

    assert contents(shown[1]) == [
        "Be brief.",
        "Well?",
        "ask",
        "add",
        "add",
        "The tool has succeeded, and gave no result.",
        "3",
        "30",
    ]
    assert (len(shown), result["responseText"], result["context"]["metrics"]["modelCalls"]) == (4, "Done.", 4)
    assert result["context"]["toolDefinitions"] == [
        {
            "name": "add",
            "description": "Adds two numbers.",
            "inputSchema": {
                "type": "object",
                "properties": {
                    "a": {"type": "number", "description": "The first"},
                    "b": {"type": "number", "description": "The second", "minimum": 0},
                },
                "required": ["a"],
            },
        },
        {
            "name": "ask",
            "description": "Ask a person",
            "inputSchema": {"type": "object", "properties": {"question": {"type": "string"}}, "required": ["question"]},
        },
    ]
    assert ("messages" in result["context"]["conversation"]) == (storage == "in-process")

    await start(shop, model, agent=result, question="More?")
    assert contents(shown[4])[-3:] == ["6", "Done.", "More?"]


@pytest.mark.parametrize("behaviour", ["WAIT_FOR_TOOL_CALL_RESULTS", "INTERRUPT_TOOL_CALLS"])
async def test_an_event_joins_the_conversation(shop, script, behaviour):
    shown = script([call("ask", question="?")], "Stopped.")
    instance = await start(shop, agent({"data.events.behavior": behaviour}, TOOLS + EVENT))
    await shop.engine.publish_message("note", 1, {"toolCallResult": "Never mind."})
    await shop.engine.settle()
    if behaviour.startswith("WAIT"):
        assert len(shown) == 1
        await instance.complete("ask", {"toolCallResult": {"ok": True}})
    assert (await shop.engine.result(instance.key))["agent"] == {"responseText": "Stopped."}
    result, event = contents(shown[1])[-2:]
    assert event == "Never mind."
    assert result == '{"ok":true}' if behaviour.startswith("WAIT") else "cancelled" in result


async def test_the_window_drops_calls_with_their_results_and_keeps_the_system_prompt(shop, script):
    shown = script([call("add", a=1, b=1)], [call("add", a=2, b=2)], "Done.")
    await start(shop, agent({"data.memory.contextWindowSize": "4"}))
    assert contents(shown[2]) == ["Be brief.", "add", "4"]


@pytest.mark.parametrize(
    ("inputs", "answer", "response"),
    [
        ({"data.response.format.parseJson": "=true"}, "no JSON", {"responseText": "no JSON"}),
        ({"data.response.format.parseJson": "=true"}, "[1]", {"responseText": "[1]", "responseJson": [1]}),
        ({"data.response.format.type": "json"}, '```json\n{"a": 1}\n```', {"responseJson": {"a": 1}}),
    ],
)
async def test_formats(shop, script, inputs, answer, response):
    script(answer)
    assert (await (await start(shop, agent(inputs))).variables())["agent"] == response


@pytest.mark.parametrize(
    ("code", "inputs", "inside", "answers"),
    [
        ("FAILED_MODEL_CALL", {}, TOOLS, [OSError("down")]),
        ("FAILED_MODEL_CALL", {}, TOOLS, [[call("made_up")]]),
        ("FAILED_MODEL_CALL", {}, TOOLS, [[ToolCallPart("add", "{oops")]]),
        (
            "MAXIMUM_NUMBER_OF_MODEL_CALLS_REACHED",
            {"data.limits.maxModelCalls": "=1"},
            TOOLS,
            [[call("add", a=1, b=1)]],
        ),
        ("FAILED_TO_PARSE_RESPONSE_CONTENT", {"data.response.format.type": "json"}, TOOLS, ["Hm."]),
        ("TOOL_CALL_RESULTS_ON_EMPTY_CONTEXT", {"toolCallResults": '=[{id: "1"}]'}, TOOLS, []),
        ("MIGRATION_MISSING_TOOLS", {"agentContext": '={toolDefinitions: [{name: "gone"}]}'}, TOOLS, []),
        ("AD_HOC_TOOL_DEFINITION_INVALID", {}, TOOLS.replace("toolCall.question", "toolCall.a.b"), []),
    ],
)
async def test_a_failure_reaches_the_error_expression_with_its_code(shop, script, code, inputs, inside, answers):
    script(*answers)
    instance = await start(shop, agent(inputs, inside, errorExpression="=bpmnError(error.code)"))
    assert [each.data["code"] for each in await instance.history("JOB.ERROR_THROWN")] == [code]
    assert await instance.state() == "COMPLETED"


async def test_a_made_up_tool_costs_a_retry_and_the_model_is_asked_again(shop, script):
    script([call("made_up")], "Sorry.")
    instance = await start(shop, agent(retries=2))
    assert (await instance.variables())["agent"] == {"responseText": "Sorry."}


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (
            agent(
                inside=f'<job id="files" type="x">{MCP}</job>',
                retries=3,
            ),
            "MCP",
        ),
        (agent({"data.userPrompt.prompt": None}, retries=3), "`data.userPrompt.prompt`"),
        (agent({"data.userPrompt.prompt": None}, retries=3, errorExpression="=ignoreError()"), "cannot ignore"),
    ],
)
async def test_what_no_retry_mends_is_an_incident_at_once(shop, script, model, cause):
    shown = script()
    instance = await start(shop, model)
    assert (cause in await complaint(instance), shown, len(await instance.history("JOB.FAILED"))) == (True, [], 1)


async def test_documents_go_as_text_or_as_bytes(shop, script):
    shown, store = script("Read."), shop.engine.store_document
    files = [await store("é".encode("utf-16"), file_name="a.txt"), await store(b"%PDF", file_name="a.pdf")]
    model = agent({"data.userPrompt.documents": "=files"})
    await start(shop, model, files=files)
    prompt, text, pdf = contents(shown[0])[1]
    assert (prompt, text, type(pdf), pdf.data) == ("Well?", "é", BinaryContent, b"%PDF")
    assert "application/zip" in await complaint(await start(shop, model, files=[await store(b"PK", file_name="a.zip")]))


async def test_only_a_secret_that_the_model_itself_names_reaches_a_prompt(shop, script):
    shown = script("The code is 0123456789.", secrets={"CODE": "0123456789", "KEY": "sk-very-secret"})
    model = agent({"data.systemPrompt.prompt": "Know {{secrets.CODE}}", "data.response.includeAgentContext": "=true"})
    await start(shop, model, question="Say {{secrets.KEY}}")
    assert contents(shown[0]) == ["Know 0123456789", "Say {{secrets.KEY}}"]
    assert "0123456789" not in await all_that_is_stored(shop)


def looping(container="box"):
    inputs = {**PROMPTS, "data.context": "=agent.context", "data.tools.containerElementId": container}
    inputs["data.tools.toolCallResults"] = "=toolCallResults"
    double = mappings({}, {"toolCallResult": '=2 * fromAi(toolCall.n, "A number", "integer")'})
    return f"""<startEvent id="s"/><exclusiveGateway id="x" default="x_e"/><endEvent id="e"/>
        {task(TASK, inputs, resultVariable="agent", errorExpression="=bpmnError(error.code)")}
        <adHocSubProcess id="box">{mappings({"toolCallResult": None})}
          <zeebe:adHoc activeElementsCollection="=[toolCall._meta.name]"/>
          <multiInstanceLoopCharacteristics><zeebe:loopCharacteristics inputCollection="=agent.toolCalls"
            inputElement="toolCall" outputCollection="toolCallResults" outputElement="{RESULT}"/>
          </multiInstanceLoopCharacteristics>
          {TOOLS}<intermediateThrowEvent id="double">{double}</intermediateThrowEvent>
        </adHocSubProcess>
        s -> task -> x -> e
        x -> box if =count(agent.toolCalls) > 0
        box -> task"""


async def test_the_task_form_loops_through_its_container(shop, script):
    shown = script([call("double", n=4), call("add", a=1, b=2)], "Done.")
    result = (await (await start(shop, looping())).variables())["agent"]
    assert (result["responseText"], result["toolCalls"], contents(shown[1])[-2:]) == ("Done.", [], ["8", "3"])
    assert shown[0][1].function_tools[2].parameters_json_schema["required"] == ["n"]

    assert "AD_HOC_SUB_PROCESS_NOT_FOUND" in await complaint(await start(shop, looping("task")))
    waiting = result["context"] | {"conversation": {"messages": result["context"]["conversation"]["messages"][:3]}}
    assert "NO_USER_MESSAGE_CONTENT" in await complaint(await start(shop, looping(), agent={"context": waiting}))


async def test_the_schema_job_calls_no_model(shop, script):
    script()
    schema = task("io.camunda.agenticai:adhoctoolsschema:1", {"data.containerElementId": "box"})
    instance = await start(
        shop, f'<startEvent id="s"/>{schema}<adHocSubProcess id="box">{TOOLS}</adHocSubProcess>\ns -> task'
    )
    assert [each["name"] for each in (await instance.variables())["result"]["toolDefinitions"]] == ["add", "ask"]


async def test_many_conversations_keep_their_results_apart(shop):
    async def answer(messages, info):
        last = messages[-1].parts[-1].content
        return ModelResponse([TextPart(last)] if len(messages) > 2 else [call("add", a=int(last), b=1)])

    shop.engine.include(agent_connector(model=FunctionModel(answer)))
    await shop.deploy(agent())
    results = await asyncio.gather(
        *(shop.engine.run("p", {"question": str(n), "large": "x" * 100_000}) for n in range(10))
    )
    assert [each["agent"]["responseText"] for each in results] == [str(n + 1) for n in range(10)]


async def test_without_the_connector_why_names_it(shop):
    instance = await run_task(shop, TASK, PROMPTS)
    assert "--connectors agent" in (await shop.engine.why(instance.key)).findings[0].fix


async def test_a_document_in_a_tools_result_is_shown_to_the_model(shop, script):
    shown = script([call("ask", "1", question="The scan?")], "Done.")
    await start(shop, agent())
    scan = await shop.engine.store_document(b"%PDF", file_name="scan.pdf", content_type="application/pdf")
    archive = await shop.engine.store_document(b"PK", content_type="application/zip")
    [job] = await shop.engine.activate_jobs("ask")
    await shop.engine.complete_job(job.key, {"toolCallResult": {"files": [scan, archive]}})
    await shop.engine.settle()
    name, attached = contents(shown[1])[-1]
    assert ("scan.pdf" in name, attached.data) == (True, b"%PDF")


@pytest.mark.parametrize("number", [float("nan"), 10**30])
async def test_an_answer_that_no_variable_can_hold_is_a_failed_call(shop, script, number):
    script([call("add", a=number)], "Done.")
    instance = await start(shop, agent(retries=2))
    assert (await instance.variables())["agent"]["responseText"] == "Done."


@pytest.mark.parametrize("has_model", [True, False])
async def test_the_second_template_runs_with_a_given_model(shop, script, has_model):
    script([call("add", a=1, b=2)], "Done.") if has_model else shop.engine.include(agent_connector())
    instance = await start(shop, agent().replace(SUB_PROCESS, "io.camunda.agenticai:aiagent:subprocess:2"))
    if has_model:
        assert (await instance.variables())["agent"]["responseText"] == "Done."
    else:
        assert "Give the connector a `model`" in (await shop.query.incidents())[0].message
