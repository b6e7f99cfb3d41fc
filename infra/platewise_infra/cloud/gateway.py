"""The HTTP API: routes to the functions, the token check, access logs and throttling."""

import json

import jsii
from aws_cdk import aws_apigateway as apigateway
from aws_cdk import aws_apigatewayv2 as http
from aws_cdk.aws_apigatewayv2_authorizers import HttpUserPoolAuthorizer
from aws_cdk.aws_apigatewayv2_integrations import HttpLambdaIntegration
from constructs import Construct

from platewise_infra.cloud.common import excuse, log_group
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.functions import LambdaFunction
from platewise_infra.cloud.routes import gateway_routes
from platewise_infra.cloud.sign_in import API_SCOPE, SignIn

# The route's pattern, not its path: a path or a query can say what a person eats.
ACCESS_LOG = {
    "requestId": "$context.requestId",
    "time": "$context.requestTime",
    "route": "$context.routeKey",
    "status": "$context.status",
    "latencyMs": "$context.responseLatency",
    "bytes": "$context.responseLength",
    "authorizerError": "$context.authorizer.error",
    "integrationError": "$context.integrationErrorMessage",
}


class Gateway(Construct):
    """Made with no routes, since its address must exist before the sign-in that guards them."""

    def __init__(self, scope: Construct, id: str, *, config: Config) -> None:
        super().__init__(scope, id)
        self._api = http.HttpApi(self, "Api", api_name=config.name, create_default_stage=False)
        self.api_id = self._api.api_id
        self.url = f"{self._api.api_endpoint}/"
        http.HttpStage(
            self,
            "Stage",
            http_api=self._api,
            auto_deploy=True,
            throttle=http.ThrottleSettings(
                rate_limit=config.requests_per_second, burst_limit=2 * config.requests_per_second
            ),
            access_log_settings=_AccessLog(
                http.LogGroupLogDestination(log_group(self)),
                apigateway.AccessLogFormat.custom(json.dumps(ACCESS_LOG)),
            ),
        )

    def serve_signed_in(self, functions: list[LambdaFunction], sign_in: SignIn) -> None:
        authorizer = HttpUserPoolAuthorizer(
            "Cognito", sign_in.pool, user_pool_clients=[sign_in.client]
        )
        for function in functions:
            self._add_routes(function, authorizer)

    def serve_public(self, functions: list[LambdaFunction]) -> None:
        for function in functions:
            for route in self._add_routes(function, None):
                excuse(
                    route, "APIG4", "These show no user's data, and unsubscribing takes a token."
                )

    def _add_routes(
        self, function: LambdaFunction, authorizer: HttpUserPoolAuthorizer | None
    ) -> list[http.HttpRoute]:
        if function.router is None:
            raise ValueError(f"The HTTP function {function.name} has no `router`")
        # One permission a function, not one a route: a stack holds at most 500 resources.
        integration = HttpLambdaIntegration(
            function.name, function.target, scope_permission_to_route=False
        )
        return [
            route
            for method, path in gateway_routes(function.router)
            for route in self._api.add_routes(
                path=path,
                methods=[http.HttpMethod[method]],
                integration=integration,
                authorizer=authorizer,
                # Only access tokens carry a scope, so this also keeps ID tokens out.
                authorization_scopes=[API_SCOPE] if authorizer else None,
            )
        ]


@jsii.implements(http.IAccessLogSettings)
class _AccessLog:
    """CDK declares these settings as an interface, and ships no class for it."""

    def __init__(
        self, destination: http.IAccessLogDestination, format: apigateway.AccessLogFormat
    ) -> None:
        self._destination = destination
        self._format = format

    @property
    def destination(self) -> http.IAccessLogDestination:
        return self._destination

    @property
    def format(self) -> apigateway.AccessLogFormat:
        return self._format
