import io
import json
import os
from contextlib import redirect_stdout
from unittest.mock import patch

import pytest

from platewise.agents import topics
from platewise.domain.limits import WEEKLY_WORKERS
from platewise.services.runs.workflow import coach
from tests.support.calls import intercepted
from tests.support.model_server import ModelServer, status
from tests.support.people import ok, sign_up
from tests.support.ticks import SATURDAY_NIGHT, own_stack

pytestmark = pytest.mark.xdist_group("cdk")

# By namespace: the dimension, the resource that it names, and metrics that AWS publishes for it.
FROM_AWS = {
    "AWS/ApiGateway": ("ApiId", "ApiGatewayV2::Api", {"Count", "4xx", "5xx", "Latency"}),
    "AWS/States": (
        "StateMachineArn",
        "StepFunctions::StateMachine",
        {"ExecutionsStarted", "ExecutionsFailed"},
    ),
    "AWS/SQS": (
        "QueueName",
        "SQS::Queue",
        {"ApproximateNumberOfMessagesVisible", "ApproximateAgeOfOldestMessage"},
    ),
}


@pytest.fixture(scope="module")
def emitted():
    """The name and dimensions of each metric in the output of a day when all goes wrong."""

    def storage_is_down(call, proceed):
        if call.service == "dynamodb":
            raise RuntimeError
        return proceed()

    with (
        patch.dict(os.environ, POWERTOOLS_METRICS_DISABLED="false"),  # the CLI turns them off
        patch.object(topics, "_SURE", 2),  # so that the model is asked for every topic
        redirect_stdout(io.StringIO()) as output,
        ModelServer(status(400)) as server,
        own_stack(variables=server.variables | {"MAX_RETRIES": "1"}) as (stack, _),
    ):
        api = stack.client("sam")
        sign_up(api)
        ok(api.post("/api/v1/chat", json={"message": "hello", "agentType": "diet"}), 400)
        for voice in (False, True):
            ok(api.post("/api/v1/chat", json={"message": "zebra quartz", "voiceMode": voice}))
        with patch.object(coach, "coach_week", side_effect=RuntimeError):
            ok(api.post("/api/v1/plans"), 202)
        with intercepted(stack, storage_is_down):
            ok(api.post("/api/v1/chat", json={"message": "hello"}), 500)
            ok(api.post("/local/tick", json={"now": SATURDAY_NIGHT}), 503)
    lines = [json.loads(line) for line in output.getvalue().splitlines() if '"_aws"' in line]
    return [
        (group["Namespace"], metric["Name"], {name: line[name] for name in names})
        for line in lines
        for group in line["_aws"]["CloudWatchMetrics"]
        for metric in group["Metrics"]
        for names in group["Dimensions"]
    ]


def watched_by(alarm):
    parts = [
        part["MetricStat"]["Metric"] for part in alarm.get("Metrics", ()) if "MetricStat" in part
    ]
    return [
        (m["Namespace"], m["MetricName"], {d["Name"]: d["Value"] for d in m["Dimensions"]})
        for m in parts or [alarm]
    ]


def is_real(metric, emitted, template):
    namespace, name, dimensions = metric
    if namespace not in FROM_AWS:
        return metric in emitted
    dimension, kind, names = FROM_AWS[namespace]
    named = any(id in str(dimensions) for id in template.resources(kind))
    return name in names and list(dimensions) == [dimension] and named


def test_each_alarm_watches_metrics_that_are_really_emitted(template, emitted):
    for alarm in template.all("CloudWatch::Alarm"):
        for metric in watched_by(alarm):
            assert is_real(metric, emitted, template), (alarm["AlarmName"], metric)
    assert not is_real(("Platewise", "RoutingTime", {"service": "platewise"}), emitted, template)


def test_so_does_each_graph_on_the_dashboard(template, emitted):
    _, parts = template.one("CloudWatch::Dashboard")["DashboardBody"]["Fn::Join"]
    body = "".join(p if isinstance(p, str) else str(p).replace('"', "'") for p in parts)
    graphs = [w["properties"] for w in json.loads(body)["widgets"] if w["type"] == "metric"]
    rows = [[cell for cell in row if isinstance(cell, str)] for g in graphs for row in g["metrics"]]
    assert len(rows) > len(graphs) > 0
    for namespace, name, *pairs in filter(None, rows):
        metric = namespace, name, dict(zip(pairs[::2], pairs[1::2], strict=True))
        assert is_real(metric, emitted, template), metric


def test_the_alarms_go_off_at_the_agreed_levels_and_tell_the_topic(template, tuned):
    (topic,) = template.resources("SNS::Topic")
    alarms = template.all("CloudWatch::Alarm")
    assert {a["AlarmName"].removeprefix("platewise-dev-"): a["Threshold"] for a in alarms} == {
        "critical-violations": 10,
        "critical-text-routing": 3000,
        "critical-voice-routing": 2000,
        "critical-api-errors": 1,
        "critical-chat-errors": 1,
        "critical-weekly-dead": 0,
        "critical-ticks-dead": 0,
        "warning-violations": 5,
        "warning-text-routing": 2000,
        "warning-classification-failures": 5,
        "warning-classification-fallbacks": 5,
        "warning-failed-workflows": 0,
        "warning-model-fallbacks": 0,
        "warning-scheduled-errors": 0,
    }
    for alarm in alarms:
        assert alarm["AlarmActions"] == [{"Ref": topic}]
        assert alarm["ComparisonOperator"] == "GreaterThanThreshold"
        assert (alarm.get("Period") == 60) == alarm["AlarmName"].endswith("violations")
        assert (alarm.get("ExtendedStatistic") == "p95") == alarm["AlarmName"].endswith("routing")
    assert "cloudwatch.amazonaws.com" in str(template.one("SNS::TopicPolicy"))
    assert tuned.one("SNS::Subscription")["Endpoint"] == "operator@platewise.example"


def test_the_queue_feeds_a_bounded_number_of_workers_that_report_each_failure(template):
    mapping = template.one("Lambda::EventSourceMapping")
    assert mapping["ScalingConfig"] == {"MaximumConcurrency": WEEKLY_WORKERS}
    assert mapping["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    for schedule in template.all("Scheduler::Schedule"):
        assert json.loads(schedule["Target"]["Input"]) == {"now": "<aws.scheduler.scheduled-time>"}
        assert "DeadLetterConfig" in schedule["Target"]


def test_the_sender_and_the_models_timeout_reach_their_functions(tuned):
    def variables(name):
        return tuned.function(f"platewise_functions.{name}")["Environment"]["Variables"]

    assert variables("scheduled.send_mail")["MAIL_FROM"] == "plans@platewise.example"
    assert "{'ses:FromAddress': 'plans@platewise.example'}" in str(tuned.all("IAM::Policy"))
    assert float(variables("steps.coach")["LLM_TIMEOUT"]) == 8
