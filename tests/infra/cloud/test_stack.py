import json
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from platewise.language.classifier.encoder_source import FOLDER_VARIABLE, READER_VARIABLE
from platewise_functions import manifest
from platewise_functions.needs import Need
from platewise_functions.settings import Settings
from platewise_infra.cloud.describe import STACK_JSON, describe

pytestmark = pytest.mark.xdist_group("cdk")

COACH = "platewise_functions.steps.coach"
TRACING = {"xray:PutTraceSegments", "xray:PutTelemetryRecords"}
LOGGING = {"logs:CreateLogStream", "logs:PutLogEvents"}
GRANTS = {
    Need.READ: ("${tableArn}", "dynamodb:GetItem dynamodb:BatchGetItem dynamodb:Query"),
    Need.WRITE: ("${tableArn}", "dynamodb:PutItem dynamodb:DeleteItem dynamodb:ConditionCheckItem"),
    Need.ERASE: ("${tableArn}", "dynamodb:BatchWriteItem"),
    Need.DUE_INDEX: ("${tableArn}/index/due", "dynamodb:Query"),
    Need.START_WORKFLOW: ("${stateMachine}", "states:StartExecution"),
    Need.ANSWER_WORKFLOW: ("${stateMachine}", "states:SendTaskSuccess"),
    Need.MODEL: ("${cloud:Secret}", "secretsmanager:GetSecretValue"),
    Need.FILL_QUEUE: ("${queueArn:weekly}", "sqs:SendMessage sqs:GetQueueAttributes"),
    Need.DRAIN_QUEUE: (
        "${queueArn:weekly}",
        "sqs:ReceiveMessage sqs:DeleteMessage sqs:GetQueueAttributes",
    ),
    Need.MAIL: ("${cloud:UserPool}", "cognito-idp:ListUsers"),
}


@pytest.fixture(scope="module")
def described(template):
    return describe(template.json)


@pytest.fixture(scope="module")
def entries():
    return [entry for group in get_args(manifest.Group) for entry in manifest.functions(group)]


def listed(value):
    return value if isinstance(value, list) else [value]


def test_the_local_stack_is_the_one_that_cdk_describes(described):
    assert json.loads(STACK_JSON.read_bytes()) == described, "stack.json is stale: run `make stack`"


def test_cfn_lint_finds_nothing(template, tuned):
    command = [Path(sys.executable).with_name("cfn-lint"), template.path, tuned.path]
    # W3005, a DependsOn that a reference already implies: CDK adds one from a function to its role.
    done = subprocess.run([*command, "--ignore-checks", "W3005"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_peoples_data_outlives_the_stack(template):
    for kind in ("DynamoDB::Table", "Cognito::UserPool"):
        (resource,) = template.resources(kind).values()
        assert resource["DeletionPolicy"] == resource["UpdateReplacePolicy"] == "Retain"
    table = template.one("DynamoDB::Table")
    assert table["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
    assert table["BillingMode"] == "PAY_PER_REQUEST"


def test_each_function_may_do_what_it_declares_and_no_more(described, entries):
    for entry in entries:
        expected = {("*", action) for action in TRACING}
        expected |= {("${cloud:LogGroup}", action) for action in LOGGING}
        for need, (resource, actions) in GRANTS.items():
            if need in entry.needs:
                expected |= {(resource, action) for action in actions.split()}
        if Need.ERASE in entry.needs:
            expected.add(("${cloud:UserPool}", "cognito-idp:AdminDeleteUser"))
        if Need.MAIL in entry.needs:
            expected.add(("${cloud:Region}", "ses:SendEmail"))
        allowed = {
            (resource, action)
            for statement in described["functions"][entry.name]["policy"]
            for resource in listed(statement["Resource"])
            for action in listed(statement["Action"])
        }
        assert allowed == expected, entry.name


def test_no_role_is_shared_or_has_a_managed_policy(template, entries):
    roles = {function["Role"]["Fn::GetAtt"][0] for function in template.all("Lambda::Function")}
    assert len(roles) == len(entries)
    assert not any("ManagedPolicyArns" in role for role in template.all("IAM::Role"))


def test_heavy_layers_and_the_model_key_go_only_where_needed(template, entries):
    for entry in entries:
        function = template.function(entry.module)
        layers = " ".join(layer["Ref"] for layer in function["Layers"])
        variables = function.get("Environment", {}).get("Variables", {})
        assert "Core" in layers
        assert "Common" in layers
        assert ("NumPy" in layers) == bool(entry.needs & (Need.PLANNER | Need.READER))
        assert len(function["Layers"]) <= 5
        reads = Need.READER in entry.needs
        assert ("Encoder" in layers) == reads
        assert variables.get(FOLDER_VARIABLE) == ("/opt/encoder" if reads else None)
        assert (variables.get(READER_VARIABLE) == "encoder") == (reads or entry.group == "web")
        assert ("OpenAI" in layers) == (Need.MODEL in entry.needs)
        assert ("MODEL_SECRET_ARN" in variables) == (Need.MODEL in entry.needs)
        assert ("COGNITO_DOMAIN" in variables) == (entry.group == "web")


def test_every_variable_is_a_setting_and_none_is_a_key_or_a_test_switch(template, tuned):
    allowed = {name.upper() for name in Settings.model_fields} | {FOLDER_VARIABLE, READER_VARIABLE}
    allowed -= {"OPENAI_API_KEY", "GEMINI_API_KEY", "OLLAMA_API_KEY", "TEST_AGENT_ENABLED"}
    for function in template.all("Lambda::Function") + tuned.all("Lambda::Function"):
        assert set(function.get("Environment", {}).get("Variables", {})) <= allowed


def test_functions_are_traced_and_logs_expire(template):
    for function in template.all("Lambda::Function"):
        assert (function["Runtime"], function["Architectures"]) == ("python3.13", ["arm64"])
        assert function["TracingConfig"] == {"Mode": "Active"}
        assert "LogGroup" in function["LoggingConfig"]
    assert {group["RetentionInDays"] for group in template.all("Logs::LogGroup")} == {30}


def test_every_api_route_needs_an_access_token(described):
    for route in described["routes"]:
        private = route["path"].startswith("/api/")
        assert route["scopes"] == (["platewise/api"] if private else None), route
    paths = {route["path"] for route in described["routes"]}
    assert {"/", "/health", "/api/v1/profile", "/api/v1/plans"} <= paths


def test_the_web_app_signs_in_with_the_code_flow_and_returns_to_the_api(template):
    client = template.one("Cognito::UserPoolClient")
    (api,) = template.resources("ApiGatewayV2::Api")
    assert not client["GenerateSecret"]
    assert client["AllowedOAuthFlows"] == ["code"]
    assert client["CallbackURLs"] == [
        {"Fn::Join": ["", [{"Fn::GetAtt": [api, "ApiEndpoint"]}, "/"]]},
        "http://localhost:53127/",
    ]
    assert template.one("Cognito::UserPoolDomain")["ManagedLoginVersion"] == 2
    assert template.one("Cognito::ManagedLoginBranding")["UseCognitoProvidedValues"]


def test_every_step_has_three_attempts_and_then_fails_the_run(described):
    states = described["stateMachine"]["States"]
    others = ("FailRun", "AskUser")
    steps = [s for name, s in states.items() if s["Type"] == "Task" and name not in others]
    assert {"${function:coach}", "${function:persist}"} <= {step["Resource"] for step in steps}
    for step in steps:
        (retry,), (catch,) = step["Retry"], step["Catch"]
        assert (retry["ErrorEquals"], retry["MaxAttempts"]) == (["States.ALL"], 2)
        assert (catch["Next"], catch["ResultPath"]) == ("FailRun", "$.error")
    assert states["FailRun"]["Resource"] == "${function:fail_run}"
    after = states[states["FailRun"]["Next"]]
    assert [rule["StringEquals"] for rule in after["Choices"]] == ["ask_user"]
    assert states[after["Default"]]["Type"] == "Fail"


def test_a_question_waits_on_a_task_token_for_48_hours_and_is_not_asked_again(described):
    states = described["stateMachine"]["States"]
    ask = states["AskUser"]
    assert ask["Resource"].endswith("lambda:invoke.waitForTaskToken")
    assert set(ask["Parameters"]["Payload"]) == {"userId.$", "runId.$", "taskToken.$"}
    assert ask["TimeoutSeconds"] == 48 * 3600
    assert ask["Retry"][0] == {"ErrorEquals": ["States.Timeout"], "MaxAttempts": 0}
    assert [catch["Next"] for catch in ask["Catch"]] == ["ExpireQuestion", "FailRun"]
    assert states["ExpireQuestion"]["Resource"] == "${function:expire_question}"


def test_a_run_can_start_at_any_step_and_an_unknown_one_fails_it(described):
    machine = described["stateMachine"]
    start = machine["States"][machine["StartAt"]]
    goes_to = {rule["StringEquals"]: machine["States"][rule["Next"]] for rule in start["Choices"]}
    for name in ("review", "coach", "persist", "shopping_list"):
        assert goes_to[name]["Resource"] == f"${{function:{name}}}"
    assert goes_to["done"]["Type"] == "Succeed"
    assert machine["States"][start["Default"]]["Next"] == "FailRun"


def test_settings_reach_the_functions_the_gateway_and_the_workflow(template, tuned):
    variables = tuned.function(COACH)["Environment"]["Variables"]
    assert variables["TABLE_NAME"] == "platewise-restored"
    assert (variables["MAX_STEPS"], variables["MAX_RETRIES"]) == ("5", "1")
    assert not tuned.resources("DynamoDB::Table")

    throttle = tuned.one("ApiGatewayV2::Stage")["DefaultRouteSettings"]
    assert (throttle["ThrottlingRateLimit"], throttle["ThrottlingBurstLimit"]) == (50, 100)
    for stack, by_invitation in ((template, True), (tuned, False)):
        sign_up = stack.one("Cognito::UserPool")["AdminCreateUserConfig"]
        assert sign_up["AllowAdminCreateUserOnly"] is by_invitation

    definition = str(tuned.one("StepFunctions::StateMachine")["DefinitionString"])
    assert set(re.findall(r'"MaxAttempts":(\d+)', definition)) == {"0"}


def test_with_snap_start_callers_invoke_published_versions(template, tuned):
    assert not any("SnapStart" in function for function in template.all("Lambda::Function"))
    assert sum("SnapStart" in function for function in tuned.all("Lambda::Function")) == 3
    aliases = tuned.resources("Lambda::Alias")
    invoked = {one["IntegrationUri"].get("Ref") for one in tuned.all("ApiGatewayV2::Integration")}
    assert invoked - {None} == aliases.keys()


def test_mail_may_use_the_senders_configuration_set(template):
    assert ":configuration-set/*" in str(template.all("IAM::Policy"))
