"""What a function needs to mail a user: their address from Cognito, and SES as the one sender."""

from aws_cdk import Stack
from aws_cdk import aws_cognito as cognito

from platewise_functions.needs import Need
from platewise_infra.cloud.common import excuse
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.functions import LambdaFunction


def grant_mail(function: LambdaFunction, pool: cognito.IUserPool, config: Config) -> None:
    if Need.MAIL not in function.needs:
        return
    sender = config.mail_from or ""  # with none, the grant below matches no mail
    identities = Stack.of(function).format_arn(service="ses", resource="identity/*")
    function.allow(["cognito-idp:ListUsers"], pool.user_pool_arn)
    function.allow(["ses:SendEmail"], identities, {"StringEquals": {"ses:FromAddress": sender}})
    function.configure({"MAIL_FROM": sender, "USER_POOL_ID": pool.user_pool_id})
    excuse(
        function,
        "IAM5[Resource::arn:<AWS::Partition>:ses:<AWS::Region>:<AWS::AccountId>:identity/*]",
        "SES checks the sender's address or domain, and in its sandbox each recipient too.",
    )
