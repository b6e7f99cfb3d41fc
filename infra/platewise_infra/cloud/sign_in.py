"""Cognito: the people, the sign-in pages, and the web app's public client."""

from aws_cdk import Aws, Duration, Fn, RemovalPolicy
from aws_cdk import aws_cognito as cognito
from constructs import Construct

from platewise_functions.needs import Need
from platewise_infra.cli.options import LOGIN_URL
from platewise_infra.cloud.common import excuse
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.functions import LambdaFunction

RESOURCE_SERVER = "platewise"
SCOPE_NAME = "api"
API_SCOPE = f"{RESOURCE_SERVER}/{SCOPE_NAME}"


class SignIn(Construct):
    def __init__(self, scope: Construct, id: str, *, config: Config, app_url: str) -> None:
        super().__init__(scope, id)
        self.pool = self._pool(config)
        self.client = self._client(app_url)
        # A prefix must be unique in its region; the stack's id is, and gives away no account id.
        unique = Fn.select(0, Fn.split("-", Fn.select(2, Fn.split("/", Aws.STACK_ID))))
        self.domain = self.pool.add_domain(
            "Domain",
            cognito_domain=cognito.CognitoDomainOptions(domain_prefix=f"{config.name}-{unique}"),
            managed_login_version=cognito.ManagedLoginVersion.NEWER_MANAGED_LOGIN,
        )
        # Managed login serves no page to a client that has no style.
        cognito.CfnManagedLoginBranding(
            self,
            "Style",
            user_pool_id=self.pool.user_pool_id,
            client_id=self.client.user_pool_client_id,
            use_cognito_provided_values=True,
        )

    def _pool(self, config: Config) -> cognito.UserPool:
        pool = cognito.UserPool(
            self,
            "Pool",
            user_pool_name=config.name,
            feature_plan=cognito.FeaturePlan.ESSENTIALS,
            self_sign_up_enabled=config.self_sign_up,
            sign_in_aliases=cognito.SignInAliases(email=True),
            sign_in_case_sensitive=False,
            keep_original=cognito.KeepOriginalAttrs(email=True),
            account_recovery=cognito.AccountRecovery.EMAIL_ONLY,
            password_policy=cognito.PasswordPolicy(
                min_length=12,
                require_lowercase=True,
                require_uppercase=True,
                require_digits=True,
                require_symbols=True,
            ),
            mfa=cognito.Mfa.OFF,
            # Rows are keyed by the pool's subjects, so the table is no use without it.
            deletion_protection=True,
            removal_policy=RemovalPolicy.RETAIN,
        )
        excuse(pool, "COG2", "Managed login enrols a second factor only by forcing it on everyone.")
        excuse(pool, "COG8", "The Plus tier has no free users and costs a third more for each.")
        return pool

    def _client(self, app_url: str) -> cognito.UserPoolClient:
        scope = cognito.ResourceServerScope(
            scope_name=SCOPE_NAME, scope_description="Use Platewise as yourself"
        )
        server = self.pool.add_resource_server("Api", identifier=RESOURCE_SERVER, scopes=[scope])
        # A browser keeps no secret: it uses the code flow, and proves itself with PKCE.
        return self.pool.add_client(
            "WebApp",
            generate_secret=False,
            auth_flows=cognito.AuthFlow(user_srp=True),
            o_auth=cognito.OAuthSettings(
                flows=cognito.OAuthFlows(authorization_code_grant=True),
                scopes=[
                    cognito.OAuthScope.OPENID,
                    cognito.OAuthScope.EMAIL,
                    cognito.OAuthScope.resource_server(server, scope),
                ],
                callback_urls=[app_url, LOGIN_URL],
                logout_urls=[app_url],
            ),
            prevent_user_existence_errors=True,
            access_token_validity=Duration.hours(1),
            refresh_token_validity=Duration.days(30),
        )

    def grant(self, function: LambdaFunction) -> None:
        if Need.ERASE in function.needs:
            function.allow(["cognito-idp:AdminDeleteUser"], self.pool.user_pool_arn)
            function.configure({"USER_POOL_ID": self.pool.user_pool_id})

    def introduce_to(self, function: LambdaFunction) -> None:
        """Tell the web app where people sign in."""
        function.configure(
            {
                "COGNITO_DOMAIN": self.domain.base_url(),
                "COGNITO_CLIENT_ID": self.client.user_pool_client_id,
            }
        )
