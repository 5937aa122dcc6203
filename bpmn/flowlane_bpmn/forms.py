"""Camunda forms. The engine stores them for whoever renders a user task, and reads only what identifies them."""

from msgspec import Struct

from flowlane_bpmn.faults import Fault, ModelError


class Form(Struct, frozen=True):
    id: str
    version_tag: str | None
    schema: str  # the JSON text


def read_form(name: str, content: bytes) -> Form:
    # Imported here, since it brings the XML parser with it.
    from flowlane_mappings.documents import DocumentError, read_json, read_text

    try:
        form = read_json(content)
    except DocumentError as error:
        raise ModelError([Fault(name, error.line, None, error.message)]) from None
    if not isinstance(form, dict):
        raise ModelError([Fault(name, 1, None, 'The file is not a form, which is a JSON object with an "id".')])
    form_id, version_tag = _text(form.get("id")), _text(form.get("versionTag"))
    faults = []
    if not form_id:
        faults.append(Fault(name, 1, None, 'The form has no id. Add "id": "..." at the top level of its JSON.'))
    if version_tag is None and form.get("versionTag") is not None:
        faults.append(Fault(name, 1, form_id, 'The "versionTag" of the form is not text. Make it a JSON string.'))
    if faults or not form_id:
        raise ModelError(faults)
    return Form(form_id, version_tag or None, read_text(content))


def _text(value: object) -> str | None:
    """Numbers pass, since a tag such as 1 is easily left unquoted. A lone surrogate could not be stored."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    text = str(value).strip()
    return None if any("\ud800" <= character <= "\udfff" for character in text) else text
