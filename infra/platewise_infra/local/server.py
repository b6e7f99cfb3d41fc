"""The gateway on a loopback port."""

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable
from typing import Any

import uvicorn

from platewise_infra.local.errors import LocalError
from platewise_infra.local.events import HttpRequest
from platewise_infra.local.gateway import PAYLOAD_BYTES, LocalGateway


class GatewayApp:
    """The gateway as an ASGI application."""

    def __init__(self, gateway: LocalGateway) -> None:
        self._gateway = gateway

    async def __call__(
        self,
        scope: Any,
        receive: Callable[[], Awaitable[Any]],
        send: Callable[[Any], Awaitable[None]],
    ) -> None:
        if scope["type"] != "http":
            return
        body = bytearray()
        more = True
        # One byte past the limit is enough for the gateway to refuse it.
        while more and len(body) <= PAYLOAD_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)

        target = scope["raw_path"] + b"?" + scope["query_string"]
        request = HttpRequest.from_wire(scope["method"], target, scope["headers"], bytes(body))
        response = await asyncio.wrap_future(self._gateway.submit(request))

        headers = [(k.encode(), v.encode()) for k, v in response.headers if k != "content-length"]
        if response.status not in (204, 304):
            headers.append((b"content-length", b"%d" % len(response.body)))
        await send({"type": "http.response.start", "status": response.status, "headers": headers})
        await send({"type": "http.response.body", "body": response.body})


def listen(port: int) -> socket.socket:
    """A socket on loopback only. Port 0 takes any free port."""
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise LocalError(
            f"Cannot listen on port {port}: {reason}. Choose another with --port."
        ) from None
    # Inherited by each connection. Without it, every answer waits 40 ms between head and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_for(gateway: LocalGateway) -> uvicorn.Server:
    """Its `run([listener])` serves until an interrupt, or until `should_exit` is set."""
    config = uvicorn.Config(
        GatewayApp(gateway),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )
    return uvicorn.Server(config)
