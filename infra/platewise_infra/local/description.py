"""stack.json: what the local stack knows of the CDK stack, with its placeholders filled in."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from platewise.domain.limits import DEFAULT_MAX_RETRIES
from platewise_infra.local.aws import ACCOUNT, REGION
from platewise_infra.local.errors import LocalError

Description = Mapping[str, Any]


@dataclass(frozen=True)
class Names:
    """One stack's resource names, so that several stacks can share a process."""

    prefix: str

    @property
    def table(self) -> str:
        return self.prefix

    @property
    def table_arn(self) -> str:
        return f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{self.table}"

    @property
    def state_machine_arn(self) -> str:
        return f"arn:aws:states:{REGION}:{ACCOUNT}:stateMachine:{self.prefix}"

    @property
    def role_arn(self) -> str:
        return f"arn:aws:iam::{ACCOUNT}:role/{self.prefix}"

    def function_arn(self, function: str) -> str:
        return f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:{self.prefix}-{function}"

    def queue(self, queue: str) -> str:
        return f"{self.prefix}-{queue}"

    def queue_url(self, queue: str) -> str:
        return f"https://sqs.{REGION}.amazonaws.com/{ACCOUNT}/{self.queue(queue)}"

    def queue_arn(self, queue: str) -> str:
        return f"arn:aws:sqs:{REGION}:{ACCOUNT}:{self.queue(queue)}"


def packaged() -> Description:
    text = files("platewise_infra.local").joinpath("stack.json").read_text(encoding="utf-8")
    description: Description = json.loads(text)
    return description


def resolve(description: Description, names: Names) -> Description:
    values = {
        "table": names.table,
        "tableArn": names.table_arn,
        "stateMachine": names.state_machine_arn,
    } | {f"function:{name}": names.function_arn(name) for name in description["functions"]}
    for name in description.get("queues", ()):
        values[f"queue:{name}"] = names.queue_url(name)
        values[f"queueArn:{name}"] = names.queue_arn(name)

    def value(placeholder: re.Match[str]) -> str:
        if placeholder[1].startswith("cloud:"):
            return ""
        if placeholder[1] not in values:
            raise LocalError(f"stack.json has an unknown placeholder: {placeholder[0]}")
        return values[placeholder[1]]

    resolved: Description = json.loads(re.sub(r"\$\{([^}]*)\}", value, json.dumps(description)))
    return resolved


def with_attempts(definition: Description, attempts: int) -> Description:
    """The state machine as CDK synthesises it when MAX_RETRIES is `attempts`."""

    def retrier(node: dict[str, Any]) -> dict[str, Any]:
        # MaxAttempts counts the retries; the setting counts the first attempt too.
        if "ErrorEquals" in node and node.get("MaxAttempts") == DEFAULT_MAX_RETRIES - 1:
            node["MaxAttempts"] = attempts - 1
        return node

    changed: Description = json.loads(json.dumps(definition), object_hook=retrier)
    return changed
