import pytest

from flowlane_bpmn import ModelError, read_processes

CAMUNDA_7 = 'xmlns:camunda="http://camunda.org/schema/1.0/bpmn"'
PLATFORM = 'xmlns:modeler="http://camunda.org/schema/modeler/1.0" modeler:executionPlatform'
ASSIGNED = '<userTask id="x" camunda:assignee="anna"/>'


def file(header="", inside="", executable="true"):
    return (
        f'<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" {header}>'
        f'<process id="p" isExecutable="{executable}"><startEvent id="start"/>{inside}</process></definitions>'
    ).encode()


@pytest.mark.parametrize(
    ("content", "diagnosis"),
    [
        (file(CAMUNDA_7, ASSIGNED), r"Camunda 7 model \(it uses camunda:assignee\), and needs converting"),
        (file('xmlns:camunda="http://activiti.org/bpmn"', ASSIGNED), "Camunda 7 model"),
        (file(f'{PLATFORM}="Camunda Platform"'), "Camunda 7 model"),
        (file(CAMUNDA_7, '<serviceTask id="x" camunda:class="A"/>'), "Camunda 7 model.*\n.*has no job type"),
        (file('xmlns:f="http://flowable.org/bpmn"', '<userTask id="x" f:assignee="a"/>'), "made for Flowable"),
        (file('exporter="Draw"', '<serviceTask id="x"/>'), "made with 'Draw'.*\n.*has no job type"),
        (file(executable="false"), "no process is marked executable .it holds 'p'"),
        (b'<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"/>', "holds no process"),
        (b'<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/"/>', "is a DMN model"),
        (b"<definitions/>", "<definitions> without a namespace"),
        (b"<mxfile", "not well-formed"),
    ],
)
def test_a_foreign_file_is_told_what_it_is(content, diagnosis):
    with pytest.raises(ModelError, match=f"^order.bpmn:1: .*{diagnosis}"):
        read_processes("order.bpmn", content)


@pytest.mark.parametrize(
    "content",
    [file(f'{CAMUNDA_7} {PLATFORM}="Camunda Cloud"', ASSIGNED), file(CAMUNDA_7), file('exporter="Draw"')],
    ids=["converted with remains", "unused namespace", "plain BPMN"],
)
def test_a_trace_of_another_tool_is_no_fault(content):
    assert [process.id for process in read_processes("order.bpmn", content)] == ["p"]
