"""What a function needs to mail a user: their address from Cognito, and SES as the one sender."""

from aws_cdk import Stack
from aws_cdk import aws_cognito as cognito

from platewise_functions.needs import Need
from platewise_infra.cloud.common import excuse
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.functions import LambdaFunction

_WILDCARDS = {
    "identity/*": "SES checks the sender's identity, and in its sandbox each recipient's too.",
    "configuration-set/*": "SES also checks the set that the sender's identity has by default.",
}


def grant_mail(
    function: LambdaFunction, pool: cognito.IUserPool, app_url: str, config: Config
) -> None:
    if Need.MAIL not in function.needs:
        return
    sender = config.mail_from or ""  # with none, the grants below match no mail
    function.allow(["cognito-idp:ListUsers"], pool.user_pool_arn)
    function.configure({"MAIL_FROM": sender, "USER_POOL_ID": pool.user_pool_id, "APP_URL": app_url})
    for resource, why in _WILDCARDS.items():
        arn = Stack.of(function).format_arn(service="ses", resource=resource)
        function.allow(["ses:SendEmail"], arn, {"StringEquals": {"ses:FromAddress": sender}})
        where = f"arn:<AWS::Partition>:ses:<AWS::Region>:<AWS::AccountId>:{resource}"
        excuse(function, f"IAM5[Resource::{where}]", why)
