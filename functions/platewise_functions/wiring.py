"""The one place where the services meet their adapters."""

from platewise.adapters.clock import SystemClock
from platewise.adapters.cognito import CognitoDirectory
from platewise.adapters.dynamodb.store import DynamoStore
from platewise.adapters.metrics import CloudWatchMetrics
from platewise.adapters.step_functions import StepFunctionsWorkflows
from platewise.domain.limits import REQUEST_SECONDS, Limits
from platewise.ports.clock import Deadline
from platewise.services.context import Context
from platewise_functions.models import configured_model
from platewise_functions.settings import Settings


def context(settings: Settings) -> Context:
    """Made once for a function; each invocation gives it a new deadline with `for_request`."""
    clock = SystemClock()
    return Context(
        store=DynamoStore(settings.table_name, clock),
        workflows=StepFunctionsWorkflows(settings.state_machine_arn),
        clock=clock,
        limits=Limits(settings.max_steps, settings.max_retries),
        deadline=Deadline.after(clock, REQUEST_SECONDS),
        model=configured_model(settings),
        test_agent_enabled=settings.test_agent_enabled,
        directory=CognitoDirectory(settings.user_pool_id) if settings.user_pool_id else None,
        metrics=CloudWatchMetrics(),
    )
