"""The sample events in events/, and the state that each needs in order to do its work."""

import datetime as dt
import json
from pathlib import Path

from platewise.domain.meals.edits.actions import ActionContext
from platewise.domain.runs import Edit, Generation, RunRecord
from platewise.domain.tracking.imports import ImportedLog
from platewise.ports.store import Put
from platewise.services.people.next_plan_due import NEXT_WEEK
from platewise.services.runs.lifecycle import RUNS
from platewise.services.runs.mail import mailing
from tests.support.people import make_plan, sign_up

EVENTS = Path(__file__).parents[2] / "events"
RUN_ID = "sample-run"
# The steps that a step's sample comes after.
EARLIER_STEPS = {
    "persist": ["coach"],
    "shopping_list": ["coach", "persist"],
    "ask_user": ["fail_run"],
    "expire_question": ["fail_run", "ask_user"],
}
# What each scheduled function counts when it does its sample's work.
SCHEDULED = {
    "sweeper": "resumed",
    "weekly_tick": "queued",
    "weekly_plan": None,
    "send_mail": "sent",
}
NEXT_STEP = {
    "review": "coach",
    "coach": "persist",
    "persist": "shopping_list",
    "fail_run": "ask_user",
    "ask_user": "ask_user",
}


def sample(name, user_id, plan_id=""):
    text = (EVENTS / f"{name}.json").read_text()
    for mark, value in (("USER", user_id), ("PLAN", plan_id), ("RUN", RUN_ID)):
        text = text.replace(f"SAMPLE_{mark}", value)
    return json.loads(text)


def store_run(ctx, user_id):
    """A run that waits at the Coach step, with no execution behind it."""
    now = ctx.clock.now()
    run = RunRecord(
        id=RUN_ID,
        kind="generate",
        step="coach",
        generation=Generation(week_start_date=dt.date(2055, 1, 4), seed=1),
        created_at=now,
        updated_at=now,
    )
    ctx.store.commit(user_id, Put(RUNS, run.id, run))


def change_run(ctx, api, **changes):
    run = ctx.store.get(api.user_id, RUNS, RUN_ID).value
    ctx.store.commit(api.user_id, Put(RUNS, RUN_ID, run.but(**changes)))


def _make_due(stack, ctx, api, name):
    """Work that is due at the samples' time, which is before any other test's work."""
    then = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)
    if name == "sweeper":
        store_run(ctx, api.user_id)
        change_run(ctx, api, updated_at=then)
    elif name == "send_mail":
        sign_up(api, emailPlans=True)
        ctx.store.commit(api.user_id, mailing(ctx, make_plan(api)["id"]))
    else:
        stack.ticker()  # makes the queues
        week = ctx.store.get(api.user_id, NEXT_WEEK).value
        ctx.store.commit(api.user_id, Put(NEXT_WEEK, "", week.but(due_at=then)))


def prepared(stack, ctx, api, name):
    """The function's sample event, for a user who has what the event refers to."""
    text = (EVENTS / f"{name}.json").read_text()
    sign_up(api)
    plan_id = make_plan(api)["id"] if "SAMPLE_PLAN" in text else ""
    if "SAMPLE_RUN" in text:
        store_run(ctx, api.user_id)
    for step in EARLIER_STEPS.get(name, []):
        stack.invoke(step, sample(step, api.user_id))
    if name in SCHEDULED:
        _make_due(stack, ctx, api, name)
    if name == "review":
        edit = Edit(context=ActionContext(type="swap_week"), text="cheaper, as I am skint")
        plan_id = make_plan(api)["id"]
        change_run(
            ctx, api, kind="action", step="review", generation=None, plan_id=plan_id, edit=edit
        )
    if name == "import_log":
        change_run(ctx, api, kind="import", step=name, generation=None, imported=ImportedLog())
    if name == "expire_question":
        question = ctx.store.get(api.user_id, RUNS, RUN_ID).value.question
        change_run(ctx, api, question=question.but(expires_at=ctx.clock.now()))
    return sample(name, api.user_id, plan_id)


def check_answer(name, event, answer):
    """That the function did its sample's work, whether in this process or from the bundles."""
    if "routeKey" in event:
        assert answer["statusCode"] in (200, 201), answer["body"]
    elif "Records" in event:
        assert answer == {"batchItemFailures": []}
    elif name in SCHEDULED:
        assert answer[SCHEDULED[name]] >= 1, answer
    else:
        assert answer["next"] == NEXT_STEP.get(name, "done")
