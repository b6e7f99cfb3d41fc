import pytest
from fastapi import APIRouter

from platewise_infra.cloud.routes import gateway_path, gateway_routes


def test_a_router_gives_one_gateway_route_for_each_method_and_path():
    router = APIRouter(prefix="/v1")
    router.add_api_route("/plans/{id:int}", lambda: None, methods=["GET", "PUT"])
    router.add_api_route("/assets/{file:path}", lambda: None)
    assert gateway_routes(router) == [
        ("GET", "/v1/assets/{file+}"),
        ("GET", "/v1/plans/{id}"),
        ("PUT", "/v1/plans/{id}"),
    ]


@pytest.mark.parametrize("path", ["/plans/{id}.ics", "/assets/{file:path}/raw"])
def test_a_path_that_api_gateway_cannot_match_is_refused(path):
    with pytest.raises(ValueError, match="API Gateway takes"):
        gateway_path(path)


def test_a_route_that_is_not_plain_http_is_refused():
    router = APIRouter()
    router.add_api_websocket_route("/live", lambda: None)
    with pytest.raises(ValueError, match="not a plain HTTP route"):
        gateway_routes(router)
