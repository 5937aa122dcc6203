"""Checks a request's HMAC signature."""

import hmac
from base64 import b64encode
from datetime import datetime
from urllib.parse import urlencode

import msgspec

from flowlane.connectors.common.failures import CallRefused
from flowlane.connectors.common.inputs import as_text
from flowlane.connectors.webhook.requests import Call, refusal
from flowlane.connectors.webhook.settings import Settings


async def check_signature(call: Call, settings: Settings, now: datetime) -> None:
    secret, header = await settings.text("hmacSecret"), await settings.text("hmacHeader")
    scopes = {each.upper() for each in await settings.texts("hmacScopes")}
    signed = _signed(call, scopes - {"TIMESTAMP"})
    if "TIMESTAMP" in scopes:
        stamp = call.headers.get((await settings.text("hmacTimestampHeader")).strip().lower(), "")
        is_number = stamp.isascii() and stamp.isdecimal() and len(stamp) < 20
        if not is_number or abs(now.timestamp() - int(stamp)) > settings.webhook.seconds("inbound.hmacTolerance"):
            raise refusal(401, "The request's timestamp is missing, or too far from the present.")
        signed = f"{stamp}:".encode() + signed
    if (given := call.headers.get(header.strip().lower())) is None:
        raise refusal(401, f"The request has no signature in the header {header}.")
    digest = hmac.digest(secret.encode(), signed, settings.choice("hmacAlgorithm").replace("_", ""))
    in_hex = hmac.compare_digest(given.rpartition("=")[2].encode(), digest.hex().encode())
    if not in_hex | hmac.compare_digest(given.encode(), b64encode(digest)):
        raise refusal(401, "The signature is wrong.")


def _signed(call: Call, scopes: set[str]) -> bytes:
    if scopes <= {"BODY"}:
        return call.content
    if scopes == {"URL", "PARAMETERS", "BODY"}:
        scopes = scopes - {"BODY" if call.method == "GET" else "PARAMETERS"}
    if scopes == {"URL", "PARAMETERS"}:
        # As Java encodes a form, which is what senders have been tested against.
        return f"{call.url}?{urlencode(call.parameters, safe='*').replace('~', '%7E')}".encode()
    if scopes != {"URL", "BODY"}:
        raise CallRefused("Its `inbound.hmacScopes` must be BODY alone, or URL with BODY, PARAMETERS or both.")
    if call.media_type == "multipart/form-data":
        raise refusal(401, "This webhook's signature does not cover the parts of a multipart body.")
    body = call.request["body"]
    if not isinstance(body, dict):
        return f"{call.url}{msgspec.json.encode(body).decode()}".encode()
    return (call.url + "".join(name + as_text(body[name]) for name in sorted(body))).encode()
