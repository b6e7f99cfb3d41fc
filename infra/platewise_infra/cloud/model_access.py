"""The language model's settings and its key, for the functions that may call one."""

from aws_cdk import RemovalPolicy
from aws_cdk import aws_secretsmanager as secretsmanager
from constructs import Construct

from platewise_functions.needs import Need
from platewise_infra.cloud.common import excuse
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.functions import LambdaFunction


class ModelAccess(Construct):
    def __init__(self, scope: Construct, id: str, *, config: Config) -> None:
        super().__init__(scope, id)
        self._variables = config.model_variables
        # It starts with a random value. The real key is put there by hand, never in a template.
        self.key = secretsmanager.Secret(
            self,
            "Key",
            description=f"{config.name}: the model provider's API key, as plain text",
            removal_policy=RemovalPolicy.DESTROY,
        )
        excuse(self.key, "SMG4", "The provider issues the key, so AWS cannot rotate it.")

    def grant(self, function: LambdaFunction) -> None:
        if Need.MODEL in function.needs:
            function.allow(["secretsmanager:GetSecretValue"], self.key.secret_arn)
            function.configure(self._variables | {"MODEL_SECRET_ARN": self.key.secret_arn})
