"""One HTML shell for every page, and the files that it loads."""

import html
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from flowlane.server.guards import admit

_HERE = Path(__file__).parent
_PAGES = ("/", "/processes/{key}", "/instances/{key}", "/incidents", "/jobs", "/messages", "/tasks", "/tasks/{key}")
_STATIC = "/console/static/{edition}/{name:path}"
# Named here because the system's own table can be wrong, and a browser refuses a module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; "
    "object-src blob:; frame-src blob:; "  # a form's preview of a PDF
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_FOR_EVER = "private, max-age=31536000, immutable"
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def page_routes() -> list[BaseRoute]:
    shell = (_HERE / "shell.html").read_text(encoding="utf-8")
    files, edition = _static_files()

    async def page(path: str, request: Request) -> Response:
        caller, prefix = admit(request, f"GET {path}"), quote(request.scope.get("root_path", "").rstrip("/"))
        if path == "/" and "read" not in caller.permissions:
            return RedirectResponse(f"{prefix}/tasks", headers=HEADERS)
        known = {"user": html.escape(caller.name or ""), "may": " ".join(caller.permissions)}
        return HTMLResponse(
            shell.format(prefix=prefix, static=f"{prefix}/console/static/{edition}", **known), headers=HEADERS
        )

    async def file(request: Request) -> Response:
        admit(request, f"GET {_STATIC}")
        name = request.path_params["name"]
        if name not in files:
            raise HTTPException(404, "the console has no such file")
        # During an upgrade a page may come from another node than its files, which must then not be kept.
        keeping = {"Cache-Control": _FOR_EVER} if request.path_params["edition"] == edition else {}
        media_type = _MEDIA_TYPES.get(Path(name).suffix, "text/plain")
        return Response(files[name], headers=HEADERS | keeping, media_type=media_type)

    return [*(Route(path, partial(page, path), name=path) for path in _PAGES), Route(_STATIC, file)]


@cache
def _static_files() -> tuple[dict[str, bytes], str]:
    """By name, and a digest of them all. With that in their addresses a browser needs to fetch each only once."""
    static = _HERE / "static"
    files = {path.relative_to(static).as_posix(): path.read_bytes() for path in static.rglob("*") if path.is_file()}
    return files, blake2b(b"".join(files[name] for name in sorted(files)), digest_size=6).hexdigest()
