"""Composes a mail. What the inputs hold stays text: none of it can add a header or a recipient."""

import re
from collections.abc import Sequence
from datetime import datetime
from email import encoders, policy
from email.errors import ObsoleteHeaderDefect
from email.header import Header
from email.headerregistry import Address
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.utils import format_datetime, formataddr
from typing import Any, NamedTuple

from flowlane.connectors.common.documents import Document
from flowlane.connectors.common.failures import CallRefused
from flowlane.connectors.common.inputs import Inputs, as_text

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029]")
_HEADER_NAME = re.compile(r"[!-9;-~]{1,76}")
_OUR_HEADERS = re.compile(r"from|to|cc|bcc|subject|mime-version|content-(type|transfer-encoding)", re.IGNORECASE)
_ADDRESS_HEADERS = ("reply-to", "sender")
_LONGEST_WORD = 900  # a line of a mail has at most 998 characters
_LONGEST_ADDRESS_LIST = 100_000


class Mail(NamedTuple):
    sender: str
    recipients: list[str]
    content: bytes
    message_id: str


def compose(action: Inputs, attachments: Sequence[Document], unique: str, now: datetime) -> Mail:
    senders, to, cc, bcc = (_addresses(action.get(name), name) for name in ("from", "to", "cc", "bcc"))
    if len(senders) != 1:
        raise action.wrong("from", "one address")
    if not to:
        raise action.wrong("to", "one address or more")
    message = MIMEMultipart("mixed")
    for name, addresses in (("From", senders), ("To", to), ("Cc", cc)):
        if addresses:
            message[name] = _listed(addresses)
    message["Subject"] = _header("subject", action.required("subject"))
    for name, value in action.within("headers").entries.items():
        if not _HEADER_NAME.fullmatch(name) or _OUR_HEADERS.fullmatch(name):
            raise CallRefused(f"The input `headers` cannot set {name!r:.100}.")
        if value is not None:
            is_addresses = name.lower() in _ADDRESS_HEADERS
            message[name] = _listed(_addresses(value, name)) if is_addresses else _header(name, as_text(value))
    for name, usual in (("Date", format_datetime(now)), ("Message-ID", f"<{unique}@{senders[0].domain}>")):
        if name not in message:
            message[name] = usual
    for part in (_text(action), *map(_attachment, attachments)):
        message.attach(part)
    recipients = list(dict.fromkeys(each.addr_spec for each in (*to, *cc, *bcc)))
    content = message.as_bytes(policy=policy.compat32.clone(linesep="\r\n"))
    return Mail(senders[0].addr_spec, recipients, content, str(message["Message-ID"]))


def _text(action: Inputs) -> Message:
    kind = action.choice("contentType", "PLAIN", "HTML", "MULTIPART") or "PLAIN"
    wanted = [("body", "plain")] * (kind != "HTML") + [("htmlBody", "html")] * (kind != "PLAIN")
    parts = [MIMEText(action.required(name), subtype, "utf-8") for name, subtype in wanted]
    return MIMEMultipart("alternative", _subparts=parts) if kind == "MULTIPART" else parts[0]


def _attachment(document: Document) -> Message:
    part = Message()
    part["Content-Type"] = document.content_type
    if part.get_content_maintype() in ("multipart", "message"):  # which must not be in Base64
        part.replace_header("Content-Type", "application/octet-stream")
    name = _CONTROL.sub(" ", document.name)[-200:]
    part.add_header("Content-Disposition", "attachment", filename=name if _is_plain(name) else ("utf-8", "", name))
    part.set_payload(document.content)
    encoders.encode_base64(part)
    return part


def _header(name: str, text: str) -> Any:
    _check_line(text, name)
    return text if _is_plain(text) else Header(text, "utf-8", header_name=name)


def _is_plain(text: str) -> bool:
    """Whether a header can hold it as it is. A reader would decode what looks like an encoded word."""
    return text.isascii() and "=?" not in text and all(len(word) < _LONGEST_WORD for word in text.split())


def _addresses(value: Any, name: str) -> list[Address]:
    found: list[Address] = []
    for text in filter(None, value if isinstance(value, list) else [value]):
        _check_line(text := as_text(text), name)
        try:
            found += _parsed(text) if text.strip() else ()
        except Exception:  # the parser raises many kinds
            raise CallRefused(
                f"`{name}` holds what is no address. Write them like a@example.com or Ann <a@example.com>, with commas "
                "between them, and only ASCII before the @."
            ) from None
    return found


def _parsed(text: str) -> list[Address]:
    if len(text) > _LONGEST_ADDRESS_LIST:
        raise ValueError
    header: Any = policy.default.header_factory("to", text)
    if not all(isinstance(each, ObsoleteHeaderDefect) for each in header.defects):
        raise ValueError
    addresses = [
        Address(each.display_name, each.username, each.domain.encode("idna").decode()) for each in header.addresses
    ]
    if not all(each.domain and each.addr_spec.isascii() and not _CONTROL.search(str(each)) for each in addresses):
        raise ValueError
    return addresses


def _listed(addresses: Sequence[Address]) -> str:
    return ", ".join(formataddr((each.display_name, each.addr_spec)) for each in addresses)


def _check_line(text: str, name: str) -> None:
    if _CONTROL.search(text):
        raise CallRefused(f"The header `{name}` holds a line break or another control character. Remove it.")
