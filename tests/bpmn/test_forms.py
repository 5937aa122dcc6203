import pytest

from flowlane_bpmn import Form, ModelError, read_form


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_form_has_its_id_tag_and_text(encoding):
    text = '{"id": "prüfen", "versionTag": "v1", "components": []}'
    assert read_form("review.form", text.encode(encoding)) == Form("prüfen", "v1", text)


@pytest.mark.parametrize(("written", "tag"), [("null", None), ('""', None), ("2", "2")])
def test_the_version_tag_is_optional_text(written, tag):
    assert read_form("review.form", f'{{"id": "a", "versionTag": {written}}}'.encode()).version_tag == tag


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{\n"id": }', "2: The file is not valid JSON"),
        (b"[]", "1: The file is not a form"),
        (b'{"id": " "}', "1: The form has no id"),
        (b'{"id": "\\ud800"}', "1: The form has no id"),
        (b'{"id": "a", "versionTag": []}', "1: .*is not text"),
    ],
)
def test_a_bad_form_is_refused(content, message):
    with pytest.raises(ModelError, match=f"^review.form:{message}"):
        read_form("review.form", content)
