"""An httpx client that goes through the gateway with no socket."""

import httpx

from platewise_infra.local.events import HttpRequest
from platewise_infra.local.gateway import LocalGateway


class _Transport(httpx.BaseTransport):
    def __init__(self, gateway: LocalGateway) -> None:
        self._gateway = gateway

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        wire = (request.method, request.url.raw_path, request.headers.raw, request.read())
        response = self._gateway.submit(HttpRequest.from_wire(*wire)).result()
        stream = httpx.ByteStream(response.body)
        return httpx.Response(response.status, headers=response.headers, stream=stream)


class LocalClient(httpx.Client):
    """Safe to share between threads. `user_id` is the token's subject, or None with no token."""

    def __init__(self, gateway: LocalGateway, token: str | None, user_id: str | None) -> None:
        super().__init__(
            base_url="http://localhost",
            headers={"authorization": f"Bearer {token}"} if token else {},
            transport=_Transport(gateway),
            trust_env=False,
        )
        self.user_id = user_id
