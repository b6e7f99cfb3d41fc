"""The plan workflow, on Step Functions."""

import json

from botocore.exceptions import ClientError

from platewise.adapters import aws
from platewise.domain.runs import Step

_DEAD_TOKEN = ("InvalidToken", "TaskDoesNotExist", "TaskTimedOut")


class StepFunctionsWorkflows:
    def __init__(self, state_machine_arn: str) -> None:
        self._arn = state_machine_arn

    def start(self, user_id: str, run_id: str, attempt: int, step: Step) -> None:
        with aws.unavailable_on_error("workflow"):
            try:
                aws.client("stepfunctions").start_execution(
                    stateMachineArn=self._arn,
                    name=f"{run_id}-{attempt}",
                    input=_state(user_id, run_id, step),
                )
            except ClientError as error:
                if aws.error_code(error) != "ExecutionAlreadyExists":
                    raise

    def resume(self, token: str, user_id: str, run_id: str, step: Step) -> bool:
        with aws.unavailable_on_error("workflow"):
            try:
                aws.client("stepfunctions").send_task_success(
                    taskToken=token, output=_state(user_id, run_id, step)
                )
            except ClientError as error:
                if aws.error_code(error) not in _DEAD_TOKEN:
                    raise
                return False
        return True


def _state(user_id: str, run_id: str, step: Step) -> str:
    return json.dumps({"userId": user_id, "runId": run_id, "next": step})
