"""The state machine. Each step names the next, so a run can resume at any of them.

    Next? -> review | coach | persist | shopping_list | import_log -> Next? ... -> Done
      |           \\-- out of attempts --> FailRun (asks the person, or fails the run)
      \\----> AskUser -- answered --> Next?
                  \\-- timed out --> ExpireQuestion -> Next?

Only `{userId, runId, next}` travels between steps: never a plan, nor anything about health.
"""

from typing import Any

from aws_cdk import ArnFormat, Duration, Stack
from aws_cdk import aws_stepfunctions as sfn
from aws_cdk import aws_stepfunctions_tasks as tasks
from constructs import Construct

from platewise.domain.limits import QUESTION_LIFETIME
from platewise_functions.needs import Need
from platewise_infra.cloud.common import excuse, log_group
from platewise_infra.cloud.config import Config
from platewise_infra.cloud.functions import LambdaFunction

# The values of `next` that run the function of the same name.
STEPS = ("review", "coach", "persist", "shopping_list", "import_log")
ACTIONS = {
    Need.START_WORKFLOW: "states:StartExecution",
    Need.ANSWER_WORKFLOW: "states:SendTaskSuccess",
}


class Workflow(Construct):
    def __init__(
        self, scope: Construct, id: str, *, steps: list[LambdaFunction], config: Config
    ) -> None:
        super().__init__(scope, id)
        self._functions = {function.name: function for function in steps}
        self._invoked: list[LambdaFunction] = []
        self._attempts = config.max_retries
        # Spelt out, not referred to: a step can then use the machine that runs it, with no cycle.
        self.arn = Stack.of(self).format_arn(
            service="states",
            resource="stateMachine",
            resource_name=config.name,
            arn_format=ArnFormat.COLON_RESOURCE_NAME,
        )
        self.machine = sfn.StateMachine(
            self,
            "Machine",
            state_machine_name=config.name,
            state_machine_type=sfn.StateMachineType.STANDARD,
            definition_body=sfn.DefinitionBody.from_chainable(self._definition()),
            tracing_enabled=True,
            logs=sfn.LogOptions(
                # Under this prefix, log groups do not use up CloudWatch's small resource policy.
                destination=log_group(self, f"/aws/vendedlogs/states/{config.name}"),
                level=sfn.LogLevel.ALL,
                include_execution_data=False,
            ),
        )
        self._excuse_wildcards()

    def _definition(self) -> sfn.IChainable:
        choose = sfn.Choice(self, "Next?")
        fail_run = self._task("fail_run")
        failed = sfn.Fail(self, "Failed", error="RunFailed", cause="See the run's record.")
        asks = sfn.Condition.string_equals("$.next", "ask_user")
        fail_run.next(sfn.Choice(self, "Ask?").when(asks, choose).otherwise(failed))

        expire = self._task("expire_question").add_catch(fail_run, result_path="$.error")
        ask = self._task("ask_user", waits=True)
        ask.add_catch(expire.next(choose), errors=[sfn.Errors.TIMEOUT], result_path="$.error")
        choose.when(asks, ask.add_catch(fail_run, result_path="$.error").next(choose))

        for name in STEPS:
            step = self._task(name).add_catch(fail_run, result_path="$.error")
            choose.when(sfn.Condition.string_equals("$.next", name), step.next(choose))
        choose.when(sfn.Condition.string_equals("$.next", "done"), sfn.Succeed(self, "Done"))

        # A Choice cannot be caught, so without this the run would be left running for ever.
        unknown = sfn.Pass(
            self,
            "UnknownStep",
            parameters={"Error": "UnknownStep", "Cause.$": "$.next"},
            result_path="$.error",
        )
        return choose.otherwise(unknown.next(fail_run))

    def _task(self, name: str, *, waits: bool = False) -> tasks.LambdaInvoke:
        if name not in self._functions:
            raise ValueError(f"The workflow needs platewise_functions.steps.{name}, with NEEDS")
        self._invoked.append(self._functions[name])
        calling: dict[str, Any] = (
            _waiting_for_a_person() if waits else {"payload_response_only": True}
        )
        task = tasks.LambdaInvoke(
            self,
            name.title().replace("_", ""),
            lambda_function=self._functions[name].target,
            # CDK's own six retries would come on top of ours, and leave throttling out.
            retry_on_service_exceptions=False,
            **calling,
        )
        if waits:  # a question that has expired is not asked again
            task.add_retry(errors=[sfn.Errors.TIMEOUT], max_attempts=0)
        task.add_retry(
            errors=[sfn.Errors.ALL],
            max_attempts=self._attempts - 1,  # Step Functions does not count the first
            interval=Duration.seconds(1),
            backoff_rate=2,
            max_delay=Duration.seconds(8),
            jitter_strategy=sfn.JitterType.FULL,
        )
        return task

    def _excuse_wildcards(self) -> None:
        role = self.machine.role
        excuse(role, "IAM5[Resource::*]", "Log delivery and X-Ray take no resource.")
        for function in self._invoked:
            arn = Stack.of(self).resolve(function.target.function_arn)
            if "Fn::GetAtt" in arn:
                versions = f"<{'.'.join(arn['Fn::GetAtt'])}>:*"
                excuse(role, f"IAM5[Resource::{versions}]", "The versions of one step's function.")

    def grant(self, function: LambdaFunction) -> None:
        if actions := [action for need, action in ACTIONS.items() if need in function.needs]:
            function.allow(actions, self.arn)
            function.configure({"STATE_MACHINE_ARN": self.arn})


def _waiting_for_a_person() -> dict[str, Any]:
    """The function stores the task token, and the answer to the question ends the task."""
    ids = {name: sfn.JsonPath.string_at(f"$.{name}") for name in ("userId", "runId")}
    return {
        "integration_pattern": sfn.IntegrationPattern.WAIT_FOR_TASK_TOKEN,
        "payload": sfn.TaskInput.from_object(ids | {"taskToken": sfn.JsonPath.task_token}),
        "task_timeout": sfn.Timeout.duration(Duration.seconds(QUESTION_LIFETIME.total_seconds())),
    }
