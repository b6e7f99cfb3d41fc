"""What each operation uses, counted in a local run, and what that would cost on AWS.

The user has a year of data, and the model is a loopback server. Exits with 1 when a month with
the model misses its aim.
"""

import io
import json
import sys
from collections import Counter
from contextlib import redirect_stdout
from functools import partial

from platewise.domain.limits import WEEKLY_STARTS_A_SECOND
from platewise.services.runs.weekly_plans import DueUser
from platewise_functions.runtime import logger
from tests.benchmarks import prices
from tests.benchmarks.prices import MILLION, Work
from tests.support import history
from tests.support.meter import MeteredStack, key_of, size_of
from tests.support.model_server import ModelServer
from tests.support.operations import operations, perform
from tests.support.plausible_model import plausible, usage_of

AIM = 0.05
SCHEDULED = "scheduled plan"
# 4.3 plans, 10 actions, 60 chats and 100 log entries, leaning to the dearer kind of each.
MONTH = {
    "make a plan": 4.3,
    "swap a meal": 7,
    "swap the week": 3,
    "chat: today's meals": 15,
    "chat: progress": 15,
    "chat: open question": 30,
    "log food": 70,
    "log weight": 20,
    "log a workout": 10,
}
LOOKING = {"read today": 60, "read the plan": 30, "read progress": 30, "read the shopping list": 10}
# AWS's default quotas, in its smaller regions, and what one weekly plan takes of each.
QUOTAS = {
    "Step Functions transitions, 800/s": (800, lambda work: work.used.transitions),
    "StartExecution, 150/s": (150, lambda work: len(work.used.executions)),
    "Lambda, 1,000 at once": (1000, lambda work: work.used.seconds.total() + work.model_seconds),
    "DynamoDB table, 40,000 write units/s": (40_000, lambda work: work.used.write_units),
    "DynamoDB table, 40,000 read units/s": (40_000, lambda work: work.used.read_units),
}


def plan_on_schedule(stack, api):
    due = DueUser(user_id=api.user_id, now=history.a_later_sunday())
    event = {"Records": [{"messageId": "1", "body": due.model_dump_json()}]}
    assert stack.invoke("weekly_plan", event) == {"batchItemFailures": []}


def count(model, variables):
    """The work of each operation by name, and the bytes that a year of data takes."""
    log = io.StringIO()
    logger.registered_handler.setStream(log)
    with redirect_stdout(log), MeteredStack(variables=variables) as stack:
        first = stack.client("first")
        plan = history.live_a_week(first)
        week = history.items_of(stack, first.user_id)
        works = {}
        for user in ("warming up", "measured"):
            api = stack.client(user)
            year = list(history.repeated(week, api.user_id, 52))
            history.load(stack, year)
            stack.sizes |= {key_of(item): size_of(item) for item in year}
            acts = {
                name: partial(perform, api, each) for name, each in operations(plan, user).items()
            }
            for name, act in (acts | {SCHEDULED: partial(plan_on_schedule, stack, api)}).items():
                model.script(plausible)
                logged = log.tell()
                with stack.counting() as used:
                    response = act()
                tokens = [usage_of(asked) for asked in model.requests]
                works[name] = Work(
                    used,
                    model_calls=len(tokens),
                    input_tokens=sum(usage["prompt_tokens"] for usage in tokens),
                    output_tokens=sum(usage["completion_tokens"] for usage in tokens),
                    logged_bytes=log.tell() - logged,
                    sent_bytes=len(response.content) if response else 0,
                )
    fallbacks = [json.loads(line) for line in log.getvalue().splitlines() if "l fallback" in line]
    assert not fallbacks, f"The model's replies were not used: {fallbacks[0]}"
    assert works[SCHEDULED].used.executions, "No plan was due"
    # DynamoDB adds 100 bytes to each item that it stores.
    return works, sum(size_of(item) + 100 for item in year)


def month_of(works, mix):
    total = Counter()
    for name, times in mix.items():
        total.update({part: times * dollars for part, dollars in works[name].dollars().items()})
    return total


def print_operations(works):
    print(
        f"{'With a model':<24}calls  KB read  written   RU   WU  transitions  Lambda ms"
        "  model calls  tokens in  out  $ a 1,000"
    )
    for name, work in works.items():
        used = work.used
        print(
            f"{name:<24}{used.calls:5}{used.bytes_read / 1024:9.1f}{used.bytes_written / 1024:9.1f}"
            f"{used.read_units:5.0f}{used.write_units:5}{used.transitions:13}"
            f"{used.seconds.total() * 1000:11.0f}{work.model_calls:13}{work.input_tokens:11}"
            f"{work.output_tokens:5}{sum(work.dollars().values()) * 1000:11.3f}"
        )


def print_million(name, work):
    tokens = work.input_tokens + work.output_tokens
    print(
        f"\nA million weekly plans, {name}: ${sum(work.dollars().values()) * MILLION:,.0f}, and "
        f"{tokens * WEEKLY_STARTS_A_SECOND * 60:,} tokens a minute at the set rate"
    )
    rates = {quota: most / taken(work) for quota, (most, taken) in QUOTAS.items()}
    rates["The rate that Platewise keeps to"] = WEEKLY_STARTS_A_SECOND
    for quota, rate in sorted(rates.items(), key=lambda pair: pair[1]):
        print(f"  {quota:<40}{rate:7,.0f} plans/s{MILLION / rate / 3600:7.1f} h")


def main():
    with ModelServer() as model:
        counted = {"built-in": count(model, {}), "with a model": count(model, model.variables)}
    print_operations(counted["with a model"][0])
    months = {}
    for name, (works, stored) in counted.items():
        month = months[name] = month_of(works, MONTH)
        month["DynamoDB, a year stored"] = stored / 2**30 * prices.STORED_GB_MONTH
        print(f"\nA month, {name} ({stored / 2**20:.1f} MB stored): ${month.total():.4f}")
        for part, dollars in month.most_common():
            print(f"  {part:<26}${dollars:.4f}")
        print(
            f"  Apart: {sum(LOOKING.values())} page reads ${month_of(works, LOOKING).total():.4f}"
        )
        print(f"  Apart: Cognito ${prices.COGNITO_USER:.4f}")
    for name, (works, _) in counted.items():
        print_million(name, works[SCHEDULED])
    missed = months["with a model"].total() >= AIM
    print(f"\nA month with a model is {'MISSED: not ' * missed}under ${AIM}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
