"""The queue that fans due users out to the workflow, and the queues for what could not be done."""

from aws_cdk import Duration
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from platewise.domain.limits import WEEKLY_WORKERS
from platewise.ports.queue import BATCH
from platewise_functions.needs import Need
from platewise_infra.cloud.common import excuse
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.functions import TIMEOUT_SECONDS, LambdaFunction

DELIVERIES = 5
ACTIONS = {
    Need.FILL_QUEUE: ["sqs:SendMessage", "sqs:GetQueueAttributes"],
    Need.DRAIN_QUEUE: ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"],
}


class Queues(Construct):
    def __init__(self, scope: Construct, id: str, *, config: Config) -> None:
        super().__init__(scope, id)
        self._prefix = config.name
        self.dead_weeks = self._dead_letters("weekly-dead")
        self.dead_ticks = self._dead_letters("ticks-dead")
        self.weekly = sqs.Queue(
            self,
            "weekly",
            queue_name=f"{self._prefix}-weekly",
            enforce_ssl=True,
            # Lambda's advice, so that a throttled worker does not use up a message's deliveries.
            visibility_timeout=Duration.seconds(6 * TIMEOUT_SECONDS["scheduled"]),
            dead_letter_queue=sqs.DeadLetterQueue(
                queue=self.dead_weeks, max_receive_count=DELIVERIES
            ),
        )

    def _dead_letters(self, name: str) -> sqs.Queue:
        queue = sqs.Queue(
            self,
            name,
            queue_name=f"{self._prefix}-{name}",
            enforce_ssl=True,
            retention_period=Duration.days(14),
        )
        excuse(queue, "SQS3", "This is a dead-letter queue.")
        return queue

    def grant(self, function: LambdaFunction) -> None:
        for need, actions in ACTIONS.items():
            if need in function.needs:
                function.allow(actions, self.weekly.queue_arn)
        if Need.FILL_QUEUE in function.needs:
            function.configure({"WEEKLY_QUEUE_URL": self.weekly.queue_url})
        if Need.DRAIN_QUEUE in function.needs:
            lambda_.EventSourceMapping(
                self,
                function.name,
                target=function.target,
                event_source_arn=self.weekly.queue_arn,
                batch_size=BATCH,
                max_concurrency=WEEKLY_WORKERS,
                report_batch_item_failures=True,
            )
