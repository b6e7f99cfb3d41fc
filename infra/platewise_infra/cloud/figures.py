"""The metrics that the alarms and the dashboard watch."""

from collections.abc import Mapping

from aws_cdk import Duration
from aws_cdk import aws_cloudwatch as cloudwatch
from aws_cdk import aws_sqs as sqs
from aws_cdk import aws_stepfunctions as sfn

from platewise.adapters.metrics import NAMESPACE

PERIOD = Duration.minutes(5)


def ours(name: str, statistic: str = "Sum", **dimensions: str) -> cloudwatch.Metric:
    """One that the code emits."""
    return cloudwatch.Metric(
        namespace=NAMESPACE,
        metric_name=name,
        dimensions_map={"service": "platewise", **dimensions},
        statistic=statistic,
        period=PERIOD,
    )


def _worked_out(
    label: str, expression: str, parts: Mapping[str, cloudwatch.IMetric]
) -> cloudwatch.MathExpression:
    return cloudwatch.MathExpression(
        label=label, expression=expression, using_metrics=parts, period=PERIOD
    )


def _percent(
    name: str, part: cloudwatch.IMetric, whole: cloudwatch.IMetric
) -> cloudwatch.MathExpression:
    # Each has ids of its own, since those on one graph must differ.
    parts = {f"{name}_part": part, f"{name}_whole": whole}
    return _worked_out(f"{name}, %", f"100 * FILL({name}_part, 0) / {name}_whole", parts)


class Figures:
    def __init__(
        self, *, api_id: str, machine: sfn.IStateMachine, queue: sqs.IQueue, dead: list[sqs.Queue]
    ) -> None:
        def gateway(name: str, statistic: str = "Sum") -> cloudwatch.Metric:
            return cloudwatch.Metric(
                namespace="AWS/ApiGateway",
                metric_name=name,
                dimensions_map={"ApiId": api_id},
                statistic=statistic,
                period=PERIOD,
            )

        self.requests, self.latency = gateway("Count"), gateway("Latency", "p95")
        self.api_errors = _percent("api", gateway("5xx"), self.requests)
        self.chat_errors = _percent("chat", ours("ChatErrors"), ours("ChatRequests"))
        self.violations = ours("AccessViolations").with_(period=Duration.minutes(1))
        self.text_routing = ours("RoutingTime", "p95", mode="text")
        self.voice_routing = ours("RoutingTime", "p95", mode="voice")
        classified = ours("Classifications")
        self.unclassified = _percent("failures", ours("ClassificationFailures"), classified)
        self.reclassified = _percent("fallbacks", ours("ClassificationFallbacks"), classified)
        self.model_fallbacks = ours("ModelFallbacks")
        self.workflows = machine.metric_started()
        # Ours counts a failed step that ends in a question; theirs, a FailRun that itself failed.
        self.failed_workflows = _worked_out(
            "Failed workflows",
            "MAX([FILL(runs, 0), FILL(executions, 0)])",
            {"runs": ours("FailedWorkflows"), "executions": machine.metric_failed()},
        )
        self.scheduled_errors = ours("ScheduledErrors")
        self.backlog = queue.metric_approximate_number_of_messages_visible()
        self.oldest = queue.metric_approximate_age_of_oldest_message()
        self.dead_letters = {
            found.node.id: found.metric_approximate_number_of_messages_visible() for found in dead
        }
