"""The provider's key, from Secrets Manager."""

from aws_lambda_powertools.utilities.parameters import GetParameterError, SecretsProvider

from platewise.adapters import aws
from platewise.ports.model import ModelError

# A new key is in use within this time, with no deployment.
_CACHE_SECONDS = 300


class SecretKey:
    def __init__(self, arn: str) -> None:
        self._arn = arn
        self._secrets: SecretsProvider | None = None

    def __call__(self) -> str:
        if self._secrets is None:
            self._secrets = SecretsProvider(boto3_client=aws.client("secretsmanager"))
        try:
            return str(self._secrets.get(self._arn, max_age=_CACHE_SECONDS))
        except GetParameterError:
            raise ModelError(
                "no_key", "The model's key could not be read from Secrets Manager."
            ) from None
