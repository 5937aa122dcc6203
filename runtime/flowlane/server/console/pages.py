"""One HTML shell for every page, and the files that it loads."""

import html
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Route

_HERE = Path(__file__).parent
_PAGES = ("/", "/processes/{key}", "/instances/{key}", "/incidents", "/messages", "/tasks", "/tasks/{key}")
# Named here because the system's own table can be wrong, and a browser refuses a module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def user_of(request: Request) -> str:
    """Empty if nobody is signed in. An application around ours may keep something else under that name."""
    user = getattr(request.state, "user", None)
    return user if isinstance(user, str) else ""


def page_routes() -> list[BaseRoute]:
    shell = (_HERE / "shell.html").read_text(encoding="utf-8")
    static = _HERE / "static"
    files = {path.relative_to(static).as_posix(): path for path in static.rglob("*") if path.is_file()}

    async def page(request: Request) -> Response:
        prefix = quote(request.scope.get("root_path", "").rstrip("/"))
        return HTMLResponse(shell.format(prefix=prefix, user=html.escape(user_of(request))), headers=HEADERS)

    async def file(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        if path is None:
            return PlainTextResponse("The console has no such file.", 404, HEADERS)
        media_type = _MEDIA_TYPES.get(path.suffix, "text/plain")
        response = FileResponse(path, headers=HEADERS, media_type=media_type, stat_result=path.stat())
        if request.headers.get("If-None-Match") == response.headers["ETag"]:
            return Response(status_code=304, headers={"ETag": response.headers["ETag"], **HEADERS})
        return response

    return [*(Route(path, page) for path in _PAGES), Route("/console/static/{name:path}", file)]
