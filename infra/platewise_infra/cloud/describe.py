"""Boil the synthesised template down to stack.json, all that the local stack knows (`make stack`).

What CloudFormation would fill in becomes a placeholder: ${table}, ${tableArn}, ${stateMachine},
${function:NAME}, ${queue:NAME}, ${queueArn:NAME}, or ${cloud:...} for what exists only on AWS.
"""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from platewise.language.classifier.encoder_source import FOLDER_VARIABLE, READER_VARIABLE
from platewise_infra.cloud.config import Config

Json = dict[str, Any]

STACK_JSON = Path(__file__).resolve().parents[1] / "local" / "stack.json"
CREATE_TABLE = ("AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes", "BillingMode")
CREATE_QUEUE = ("MessageRetentionPeriod", "RedrivePolicy", "VisibilityTimeout")
# The two ways in which the local functions are set up differently. They have no encoder layer.
LOCAL_VARIABLES = {"TEST_AGENT_ENABLED": "true"}
CLOUD_VARIABLES = (FOLDER_VARIABLE, READER_VARIABLE)


def describe(template: Json) -> Json:
    stack = _Template(template)
    _, table = stack.only("AWS::DynamoDB::Table")
    _, machine = stack.only("AWS::StepFunctions::StateMachine")
    functions = {
        _name(function): function for function in stack.all("AWS::Lambda::Function").values()
    }
    routes = [_route(stack, route) for route in stack.all("AWS::ApiGatewayV2::Route").values()]
    return {
        "table": {argument: table[argument] for argument in CREATE_TABLE},
        "timeToLive": table["TimeToLiveSpecification"]["AttributeName"],
        "functions": {name: _function(stack, functions[name]) for name in sorted(functions)},
        "routes": sorted(routes, key=lambda route: (route["path"], route["method"])),
        "stateMachine": json.loads(stack.resolve(machine["DefinitionString"])),
        "queues": {name: _queue(stack, id) for id, name in stack.queue_names.items()},
        "schedules": [_schedule(stack, s) for s in stack.all("AWS::Scheduler::Schedule").values()],
    }


def _queue(stack: "_Template", id: str) -> Json:
    queue = stack.all("AWS::SQS::Queue")[id]
    attributes = {name: stack.resolve(queue[name]) for name in CREATE_QUEUE if name in queue}
    for mapping in stack.all("AWS::Lambda::EventSourceMapping").values():
        if mapping["EventSourceArn"]["Fn::GetAtt"][0] == id:
            function = _name(stack.all("AWS::Lambda::Function")[mapping["FunctionName"]["Ref"]])
            return {
                "attributes": attributes,
                "function": function,
                "batchSize": mapping["BatchSize"],
            }
    return {"attributes": attributes, "function": None}


def _schedule(stack: "_Template", schedule: Json) -> Json:
    rate = re.fullmatch(r"rate\((\d+) minutes?\)", schedule["ScheduleExpression"])
    if rate is None:
        raise ValueError(f"stack.json has no way to express {schedule['ScheduleExpression']}")
    function = stack.all("AWS::Lambda::Function")[schedule["Target"]["Arn"]["Fn::GetAtt"][0]]
    return {"function": _name(function), "everySeconds": 60 * int(rate[1])}


def _function(stack: "_Template", function: Json) -> Json:
    role = {"Ref": function["Role"]["Fn::GetAtt"][0]}
    deployed = stack.resolve(function.get("Environment", {}).get("Variables", {}))
    variables = {name: value for name, value in deployed.items() if name not in CLOUD_VARIABLES}
    return {
        "module": _module(function),
        "timeout": function["Timeout"],
        "memory": function["MemorySize"],
        "environment": dict(sorted((variables | LOCAL_VARIABLES).items())),
        "policy": [
            stack.resolve(statement)
            for policy in stack.all("AWS::IAM::Policy").values()
            if role in policy["Roles"]
            for statement in policy["PolicyDocument"]["Statement"]
        ],
    }


def _route(stack: "_Template", route: Json) -> Json:
    method, path = route["RouteKey"].split(" ")
    _, (_, target) = route["Target"]["Fn::Join"]
    integration = stack.all("AWS::ApiGatewayV2::Integration")[target["Ref"]]
    function = stack.all("AWS::Lambda::Function")[integration["IntegrationUri"]["Fn::GetAtt"][0]]
    return {
        "method": method,
        "path": path,
        "function": _name(function),
        "scopes": route["AuthorizationScopes"] if route["AuthorizationType"] == "JWT" else None,
    }


def _module(function: Json) -> str:
    return str(function["Handler"]).removesuffix(".handler")


def _name(function: Json) -> str:
    return _module(function).rpartition(".")[2]


class _Template:
    def __init__(self, template: Json) -> None:
        self._resources: dict[str, Json] = template["Resources"]
        table_id, _ = self.only("AWS::DynamoDB::Table")
        machine_id, machine = self.only("AWS::StepFunctions::StateMachine")
        self._machine_suffix = f":stateMachine:{machine['StateMachineName']}"
        self._known = {
            "AWS::Partition": "aws",
            table_id: "${table}",
            f"{table_id}.Arn": "${tableArn}",
            machine_id: "${stateMachine}",
        } | {
            f"{id}.Arn": f"${{function:{_name(function)}}}"
            for id, function in self.all("AWS::Lambda::Function").items()
        }
        self.queue_names: dict[str, str] = {
            id: queue["QueueName"].removeprefix(f"{machine['StateMachineName']}-")
            for id, queue in self.all("AWS::SQS::Queue").items()
        }
        for id, name in self.queue_names.items():
            self._known |= {id: f"${{queue:{name}}}", f"{id}.Arn": f"${{queueArn:{name}}}"}

    def all(self, kind: str) -> dict[str, Json]:
        """The properties of every resource of a type, by logical id."""
        return {id: r["Properties"] for id, r in self._resources.items() if r["Type"] == kind}

    def only(self, kind: str) -> tuple[str, Json]:
        (found,) = self.all(kind).items()
        return found

    def resolve(self, value: Any) -> Any:
        match value:
            case {"Ref": str(id)}:
                return self._placeholder(id)
            case {"Fn::GetAtt": [str(id), str(attribute)]}:
                return self._placeholder(f"{id}.{attribute}")
            case {"Fn::Join": [str(separator), list(parts)]}:
                return self._join(separator, self.resolve(parts))
            case dict():
                if unknown := [key for key in value if key.startswith("Fn::")]:
                    raise ValueError(f"stack.json has no way to express {unknown[0]}")
                return {key: self.resolve(item) for key, item in value.items()}
            case list():
                return [self.resolve(item) for item in value]
            case _:
                return value

    def _placeholder(self, reference: str) -> str:
        if reference in self._known:
            return self._known[reference]
        # Named by type, since logical ids change whenever a construct moves.
        resource = self._resources.get(reference.partition(".")[0])
        kind = resource["Type"] if resource else reference
        return f"${{cloud:{kind.rpartition('::')[2]}}}"

    def _join(self, separator: str, parts: list[str]) -> str:
        text = separator.join(parts)
        if text.startswith("arn:") and text.endswith(self._machine_suffix):
            return "${stateMachine}"
        # Half an address is worse than none, so one that needs AWS is left out whole.
        if text.startswith(("arn:", "https://", "${cloud:")):
            return next((part for part in parts if part.startswith("${cloud:")), text)
        return text


def main() -> None:
    # Imported here because it starts Node.js, which reading a template does not need.
    from platewise_infra.cloud.app import synthesise_without_code

    config = Config.from_context({})
    with tempfile.TemporaryDirectory() as scratch:
        folder = synthesise_without_code(Path(scratch), config)
        template = json.loads((folder / f"{config.name}.template.json").read_bytes())
    STACK_JSON.write_text(json.dumps(describe(template), indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {STACK_JSON}")


if __name__ == "__main__":
    main()
