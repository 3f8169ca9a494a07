"""Decides who may use the live view."""

import hashlib
import hmac
import ipaddress
import re

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BODY_BYTES = 1_000_000

_COOKIE_SECONDS = 365 * 86_400
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, token: str | None, port: int) -> None:
        self._app, self._token = app, token and token.encode()
        # Browsers share cookies among the ports of a host. A cookie holds a digest, and never the token.
        self._cookie = f"uavwatch{port}"
        self._pass = hmac.new(self._token or b"", b"uavwatch cookie", hashlib.sha256).hexdigest()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        await (self._answer(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _answer(self, request: Request) -> Response | None:
        """None lets the request through."""
        path, headers = request.scope["path"], request.headers
        # Another site can point a name of its own at this machine, and would then count as the same origin.
        if not self._token and not _is_loopback(headers.get("host", "")):
            return _refusal(403, "Without web.token the live view answers only to localhost.")
        if request.method == "GET" and (path == "/" or path.startswith("/static/")):
            return None
        if _is_from_another_site(request):
            return _refusal(403, "Other web sites may not use the live view.")
        if self._token and not self._is_admitted(request, self._token):
            return _refusal(401, "The token is missing or wrong.")
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MOST_BODY_BYTES:
            return _refusal(413, f"A request must state its length, which may be up to {MOST_BODY_BYTES:,} bytes.")
        if path == "/api/login" and request.method == "POST":
            response, is_secure = Response(status_code=204), request.scope["scheme"] == "https"
            response.set_cookie(
                self._cookie, self._pass, _COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="strict"
            )
            return response
        return None

    def _is_admitted(self, request: Request, token: bytes) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return hmac.compare_digest(given.encode("latin-1"), token)
        return hmac.compare_digest(request.cookies.get(self._cookie, "").encode(), self._pass.encode())


def _is_loopback(host: str) -> bool:
    name = re.sub(r":\d+\Z", "", host).strip("[]").lower()
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


def _is_from_another_site(request: Request) -> bool:
    headers = request.headers
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    # Browsers leave that header out on plain HTTP, other than to localhost.
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")


def _refusal(status: int, sentence: str) -> Response:
    return JSONResponse({"detail": sentence}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
