"""Models, decisions and forms, as people's editors save them, run like the clean ones."""

import re

import pytest

from flowlane import Engine, Resource, lint
from tests.mappings.dmn.documents import decision, document, table
from tests.models import bpmn

pytestmark = pytest.mark.anyio

FILES = {
    "bpmn": bpmn("""
        <process id="prüfung" isExecutable="true">
            <startEvent id="start"/>
            <businessRuleTask id="rate"><zeebe:calledDecision decisionId="größe" resultVariable="size"/>
            </businessRuleTask>
            <exclusiveGateway id="large"/>
            <userTask id="review" name="Prüfen"><zeebe:userTask/><zeebe:formDefinition formId="café"/></userTask>
            start -> rate -> large
            large -> review if =size = "groß"
        </process>
    """).decode(),
    "dmn": document(decision("größe", table(["total"], ["size"], '>= 100|"groß"', '< 100|"klein"'))).decode(),
    "form": '{\n  "id": "café",\n  "components": []\n}',
}
_VALUES = r"(<(?:conditionExpression|text)>)([^<]*)"


def declared(text, encoding):
    return text if text.startswith("{") else f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'


def prefixed(text):
    text = text.replace("zeebe:", "z:").replace("xmlns:zeebe", "xmlns:z").replace("xmlns=", "xmlns:m=")
    return re.sub(r"<(/?)(\w+)(?=[ />])", r"<\1m:\2", text)


def in_cdata(match):
    return f"{match[1]}<![CDATA[{match[2].replace('&gt;', '>').replace('&lt;', '<')}]]>"


WAYS = {
    "clean": str.encode,
    "byte-order mark": lambda text: declared(text, "UTF-8").encode("utf-8-sig"),
    "UTF-16": lambda text: declared(text, "UTF-16").encode("utf-16"),
    "UTF-16 that claims to be UTF-8": lambda text: declared(text, "UTF-8").encode("utf-16"),
    "Latin-1": lambda text: declared(text, "ISO-8859-1").encode("latin-1"),
    "CRLF": lambda text: declared(text, "UTF-8").replace("\n", "\r\n").encode(),
    "blank lines first": lambda text: f"\n \n{declared(text, 'UTF-8')}".encode(),
    "other prefixes": lambda text: prefixed(text).encode(),
    "comments": lambda text: re.sub(_VALUES, r"\1<!-- why -->\2<!-- and -->", text).encode(),
    "CDATA": lambda text: re.sub(_VALUES, in_cdata, text).encode(),
    "padding": lambda text: re.sub(_VALUES, r"\1\n\t \2 \n", text).replace('Ref="rate"', 'Ref=" rate "').encode(),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("as_folder", [True, False])
async def test_a_file_runs_however_it_was_saved(tmp_path, way, as_folder):
    folder = tmp_path / "Modèles für März"
    folder.mkdir()
    for suffix, text in FILES.items():
        (folder / f"prüfung.v2.{suffix.upper() if as_folder else suffix.title()}").write_bytes(WAYS[way](text))

    async with Engine(":memory:") as engine:
        deployment = await engine.deploy(*([folder] if as_folder else folder.iterdir()))
        started = await engine.start("prüfung", {"total": 250})

        [task] = await engine.query.user_tasks()
        assert (task.name, task.form_key) == ("Prüfen", deployment.forms[0].key)
        assert await engine.query.variables(started.key) == {"total": 250, "size": "groß"}


@pytest.mark.parametrize("suffix", FILES)
async def test_only_a_code_page_that_had_to_be_guessed_is_named_in_a_warning(suffix, caplog):
    guessed = Resource(f"a.{suffix}", declared(FILES[suffix], "UTF-8").encode("cp1252"))
    async with Engine(":memory:") as engine:
        await engine.deploy(Resource(f"a.{suffix}", WAYS["UTF-16" if suffix == "form" else "Latin-1"](FILES[suffix])))
        assert caplog.messages == []
        await engine.deploy(guessed)
    [warning] = caplog.messages
    assert warning.startswith(f"a.{suffix}: The file is not UTF-8, so it is read in the code page cp1252.")
    assert "guessed-encoding" in [finding.rule for finding in lint(guessed)]
