"""Alarms, their topic and the dashboard. docs/reference/deploy.md says what to do."""

from typing import NamedTuple

from aws_cdk import Aws
from aws_cdk import aws_cloudwatch as cloudwatch
from aws_cdk import aws_iam as iam
from aws_cdk import aws_sns as sns
from aws_cdk.aws_cloudwatch_actions import SnsAction
from aws_cdk.aws_sns_subscriptions import EmailSubscription
from constructs import Construct

from platewise_infra.cloud.config import Config
from platewise_infra.cloud.figures import Figures


class AlarmRule(NamedTuple):
    name: str
    metric: cloudwatch.IMetric
    over: float
    what: str


def _rules(f: Figures) -> list[AlarmRule]:
    return [
        AlarmRule("critical-violations", f.violations, 10, "Access violations a minute"),
        AlarmRule("critical-text-routing", f.text_routing, 3000, "Routing p95 for text, in ms"),
        AlarmRule("critical-voice-routing", f.voice_routing, 2000, "Routing p95 for voice, in ms"),
        AlarmRule("critical-api-errors", f.api_errors, 1, "Percent of requests that got a 5xx"),
        AlarmRule("critical-chat-errors", f.chat_errors, 1, "Percent of chat messages that failed"),
        *(
            AlarmRule(f"critical-{name}", metric, 0, "Messages in a dead-letter queue")
            for name, metric in f.dead_letters.items()
        ),
        AlarmRule("warning-violations", f.violations, 5, "Access violations a minute"),
        # For voice, this much is critical already.
        AlarmRule("warning-text-routing", f.text_routing, 2000, "Routing p95 for text, in ms"),
        AlarmRule("warning-classification-failures", f.unclassified, 5, "Percent that failed"),
        AlarmRule("warning-classification-fallbacks", f.reclassified, 5, "Percent that fell back"),
        AlarmRule(
            "warning-failed-workflows", f.failed_workflows, 0, "Runs with a step that failed"
        ),
        AlarmRule(
            "warning-model-fallbacks", f.model_fallbacks, 0, "Model calls that were of no use"
        ),
        AlarmRule(
            "warning-scheduled-errors", f.scheduled_errors, 0, "Failed ticks, sweeps and mails"
        ),
    ]


def _graphs(f: Figures) -> dict[str, list[cloudwatch.IMetric]]:
    return {
        "Requests": [f.requests],
        "Request p95, ms": [f.latency],
        "Errors, %": [f.api_errors, f.chat_errors],
        "Routing p95, ms": [f.text_routing, f.voice_routing],
        "Access violations a minute": [f.violations],
        "Classification, %": [f.unclassified, f.reclassified],
        "Workflows": [f.workflows, f.failed_workflows],
        "Model fallbacks": [f.model_fallbacks],
        "Users in the weekly queue": [f.backlog],
        "Longest wait in the weekly queue, s": [f.oldest],
        "Dead letters": list(f.dead_letters.values()),
        "Scheduled errors": [f.scheduled_errors],
    }


class Alarms(Construct):
    def __init__(self, scope: Construct, id: str, *, figures: Figures, config: Config) -> None:
        super().__init__(scope, id)
        self.topic = self._topic(config)
        alarms = [self._alarm(rule, config) for rule in _rules(figures)]
        dashboard = cloudwatch.Dashboard(self, "Dashboard", dashboard_name=config.name)
        dashboard.add_widgets(cloudwatch.AlarmStatusWidget(alarms=alarms, width=24, height=4))
        dashboard.add_widgets(
            *(
                cloudwatch.GraphWidget(title=title, left=metrics, width=8)
                for title, metrics in _graphs(figures).items()
            )
        )

    def _topic(self, config: Config) -> sns.Topic:
        topic = sns.Topic(self, "Topic", topic_name=f"{config.name}-alarms", enforce_ssl=True)
        # Requiring TLS replaces the topic's default policy, which is what lets alarms publish.
        topic.add_to_resource_policy(
            iam.PolicyStatement(
                principals=[iam.ServicePrincipal("cloudwatch.amazonaws.com")],
                actions=["sns:Publish"],
                resources=[topic.topic_arn],
                conditions={"StringEquals": {"aws:SourceAccount": Aws.ACCOUNT_ID}},
            )
        )
        if config.alarm_email:
            topic.add_subscription(EmailSubscription(config.alarm_email))
        return topic

    def _alarm(self, rule: AlarmRule, config: Config) -> cloudwatch.Alarm:
        alarm = cloudwatch.Alarm(
            self,
            rule.name,
            alarm_name=f"{config.name}-{rule.name}",
            alarm_description=f"{rule.what}: over {rule.over:g}. See docs/reference/deploy.md.",
            metric=rule.metric,
            threshold=rule.over,
            comparison_operator=cloudwatch.ComparisonOperator.GREATER_THAN_THRESHOLD,
            evaluation_periods=1,
            # Counts are emitted only when something happens.
            treat_missing_data=cloudwatch.TreatMissingData.NOT_BREACHING,
        )
        alarm.add_alarm_action(SnsAction(self.topic))
        return alarm
