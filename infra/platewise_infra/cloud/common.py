"""Two things that most constructs need: a log group, and a reasoned exception to a rule."""

from aws_cdk import Acknowledgment, RemovalPolicy, Validations
from aws_cdk import aws_logs as logs
from constructs import Construct, IConstruct


def log_group(scope: Construct, name: str | None = None) -> logs.LogGroup:
    return logs.LogGroup(
        scope,
        "Logs",
        log_group_name=name,
        retention=logs.RetentionDays.ONE_MONTH,
        removal_policy=RemovalPolicy.DESTROY,
    )


def excuse(construct: IConstruct, rule: str, reason: str) -> None:
    """Exempt one construct from one of cdk-nag's AWS Solutions rules."""
    Validations.of(construct).acknowledge(Acknowledgment(id=f"AwsSolutions-{rule}", reason=reason))
