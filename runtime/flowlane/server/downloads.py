"""Serves a document."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from starlette.responses import Response

from flowlane import Engine


async def download(engine: Engine, reference: Mapping[str, Any], content_type: str | None = None) -> Response:
    """Whatever it holds, a browser saves it, and runs nothing in it."""
    metadata = (await engine.query.document(reference))["metadata"]
    headers = {
        "content-type": content_type or metadata["contentType"],
        "content-disposition": f"attachment; filename*=UTF-8''{quote(metadata['fileName'][-200:], safe='')}",
        "x-content-type-options": "nosniff",
        "content-security-policy": "sandbox; default-src 'none'",
        "cross-origin-resource-policy": "same-origin",
        "cache-control": "no-store",
    }
    return Response(await engine.read_document(reference), headers=headers)
