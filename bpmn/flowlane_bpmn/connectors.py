"""The types of Camunda's connectors that flowlane has, and how each is turned on."""

HTTP = "io.camunda:http-json:1"
WEBHOOK = "io.camunda:webhook:1"
AGENT_SUB_PROCESS = "io.camunda.agenticai:aiagent-job-worker:1"
AGENT_TASK = "io.camunda.agenticai:aiagent:1"
# Camunda 8.10's templates, which describe their provider in another way.
AGENT_SUB_PROCESS_2 = "io.camunda.agenticai:aiagent:subprocess:2"
AGENT_TASK_2 = "io.camunda.agenticai:aiagent:task:2"
TOOLS_SCHEMA = "io.camunda.agenticai:adhoctoolsschema:1"
MAIL = "io.camunda:email:1"
MESSAGE = "io.camunda:sendMessage:1"

# By type: its name, and what Camunda calls it.
CONNECTORS = {
    HTTP: ("http", "REST"),
    WEBHOOK: ("webhook", "webhook"),
    **dict.fromkeys(
        (AGENT_SUB_PROCESS, AGENT_TASK, AGENT_SUB_PROCESS_2, AGENT_TASK_2, TOOLS_SCHEMA), ("agent", "AI Agent")
    ),
    MAIL: ("mail", "mail"),
    MESSAGE: ("message", "message"),
}


def advice_for(type: str) -> str | None:
    """What to do about the type of one of Camunda's connectors; None for any other type."""
    if type in CONNECTORS:
        name, title = CONNECTORS[type]
        flag = f"`{'flowlane serve ' * (type == WEBHOOK)}--connectors {name}`"
        return (
            f"That is the {title} connector: turn it on with {flag}, or with `engine.include({name}_connector(...))`."
        )
    if type.startswith(("io.camunda:", "io.camunda.")):
        return "That is a connector of Camunda's, which flowlane does not have. Register a worker for that type."
    return None
