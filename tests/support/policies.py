"""IAM's part: holds each function to the policy that CDK synthesised for it."""

from contextlib import contextmanager
from fnmatch import fnmatchcase

from botocore.exceptions import ClientError

from platewise_infra.local.aws import ACCOUNT, REGION
from tests.support.calls import intercepted

_IN_A_TRANSACTION = {
    "Put": "PutItem",
    "Delete": "DeleteItem",
    "Update": "UpdateItem",
    "ConditionCheck": "ConditionCheckItem",
}


def _table(request):
    index = f"/index/{request['IndexName']}" if "IndexName" in request else ""
    return f"arn:aws:dynamodb:{REGION}:{ACCOUNT}:table/{request['TableName']}{index}"


def needed(call, names):
    """The (action, resource) pairs that IAM checks for a call."""
    given, action = call.arguments, f"{call.service}:{call.operation}"
    match call.service, call.operation:
        case "dynamodb", "TransactWriteItems":
            parts = (part for item in given["TransactItems"] for part in item.items())
            return {(f"dynamodb:{_IN_A_TRANSACTION[kind]}", _table(part)) for kind, part in parts}
        case "dynamodb", "BatchWriteItem" | "BatchGetItem":
            return {(action, _table({"TableName": name})) for name in given["RequestItems"]}
        case "dynamodb", _:
            return {(action, _table(given))}
        case "states", _:
            return {(action, given.get("stateMachineArn", names.state_machine_arn))}
        case "sqs", _:
            queue = given["QueueUrl"].rpartition("/")[2]
            return {(action.removesuffix("Batch"), f"arn:aws:sqs:{REGION}:{ACCOUNT}:{queue}")}
    return {(action, "")}  # a resource that exists only on AWS is empty in the local description


def _matches(value, patterns):
    patterns = patterns if isinstance(patterns, list) else [patterns]
    return any(fnmatchcase(value, pattern) for pattern in patterns)


def allows(policy, action, resource):
    effects = {
        statement["Effect"]
        for statement in policy
        if _matches(action, statement["Action"]) and _matches(resource, statement["Resource"])
    }
    return effects == {"Allow"}


@contextmanager
def under_policies(stack):
    """Refuses what AWS would, and lists it: a function may swallow the refusal."""
    denied = []

    def check(call, proceed):
        if (call.service, call.operation) != ("lambda", "Invoke"):
            policy = stack.description["functions"][call.function]["policy"]
            for action, resource in sorted(needed(call, stack.names)):
                if not allows(policy, action, resource):
                    denied.append((call.function, action))
                    raise ClientError({"Error": {"Code": "AccessDeniedException"}}, call.operation)
        return proceed()

    with intercepted(stack, check):
        yield denied
