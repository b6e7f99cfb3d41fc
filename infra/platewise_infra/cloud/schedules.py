"""EventBridge Scheduler: calls each timed function with the time that it was fired for."""

import json

from aws_cdk import Aws
from aws_cdk import aws_iam as iam
from aws_cdk import aws_scheduler as scheduler
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from platewise_infra.cloud.functions import LambdaFunction

# Each takes up what the last left, so none depends on another. A local tick keeps this order.
TIMED = ("sweeper", "weekly_tick", "send_mail")
EVERY_MINUTES = 5


class Schedules(Construct):
    def __init__(
        self,
        scope: Construct,
        id: str,
        *,
        functions: list[LambdaFunction],
        dead_letters: sqs.IQueue,
    ) -> None:
        super().__init__(scope, id)
        arns = {function.name: function.target.function_arn for function in functions}
        own_account = {"StringEquals": {"aws:SourceAccount": Aws.ACCOUNT_ID}}
        principal = iam.ServicePrincipal("scheduler.amazonaws.com", conditions=own_account)
        role = iam.Role(self, "Role", assumed_by=principal)
        for action, resources in (
            ("lambda:InvokeFunction", [arns[name] for name in TIMED]),
            ("sqs:SendMessage", [dead_letters.queue_arn]),
        ):
            role.add_to_policy(iam.PolicyStatement(actions=[action], resources=resources))
        schedule = scheduler.CfnSchedule
        for name in TIMED:
            schedule(
                self,
                name,
                schedule_expression=f"rate({EVERY_MINUTES} minutes)",
                flexible_time_window=schedule.FlexibleTimeWindowProperty(mode="OFF"),
                target=schedule.TargetProperty(
                    arn=arns[name],
                    role_arn=role.role_arn,
                    input=json.dumps({"now": "<aws.scheduler.scheduled-time>"}),
                    # After this the next tick does the same work.
                    retry_policy=schedule.RetryPolicyProperty(
                        maximum_event_age_in_seconds=60 * EVERY_MINUTES, maximum_retry_attempts=3
                    ),
                    dead_letter_config=schedule.DeadLetterConfigProperty(
                        arn=dead_letters.queue_arn
                    ),
                ),
            )
