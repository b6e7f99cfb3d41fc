"""No way of reading or restoring a meal gets past the gate."""

import datetime as dt

import pytest

from platewise.ports.store import Put
from platewise.services.food import catalogue
from platewise.services.food.catalogue import OWN_RECIPES, SHELF, library_of
from platewise.services.people.cleanup_due import CLEANUPS
from platewise.services.runs.mail import mailing
from tests.support.actions import (
    DINNER,
    act,
    allergens_in,
    by_id,
    dinner_with,
    dishes,
    food_ids,
    read,
)
from tests.support.crashes import dying
from tests.support.people import make_plan, meals, ok, sign_up
from tests.support.policies import under_policies
from tests.support.recipes import LABEL, LINES, UNKNOWN, add, recipe, send
from tests.support.ticks import mails, own_stack, plans, tick

PEANUT_BUTTER = [*LINES, "60 g peanut butter"]


def planned(api, own):
    return ok(act(api, make_plan(api), "swap_meal", DINNER, recipeId=own["id"]))["plan"]


def with_milk(api, plan, **more):
    return ok(act(api, plan, "swap_meal", DINNER, recipeId=dinner_with("milk"), **more))["plan"]


def has(api, plan, own):
    return own["id"] in {meal["recipeId"] for meal in meals(read(api, plan))}


def edit(api, own, **changes):
    return ok(api.patch(f"/api/v1/recipes/{own['id']}", json=changes))


def test_a_crash_after_an_allergy_is_saved_shows_no_milk_and_the_sweeper_refills():
    with own_stack() as (stack, ctx):
        api = stack.client("ann")
        sign_up(api, autoPlan=False, emailPlans=True)
        first, draft = make_plan(api), with_milk(api, make_plan(api))
        plan = with_milk(api, first, headers={"idempotency-key": "once"})
        milky = {
            m["name"]: m["id"] for m in meals(plan) if "milk" in dishes()[m["recipeId"]].allergens
        }
        assert milky
        with dying(stack, "profile"):
            api.patch("/api/v1/profile", json={"allergens": ["milk"]})

        assert read(api, plan)["version"] == plan["version"]
        assert "milk" not in {one for shown in plans(api) for one in allergens_in(shown)}
        assert "milk" not in allergens_in(with_milk(api, plan, headers={"idempotency-key": "once"}))
        assert not food_ids(api, plan) & catalogue.packaged_catalogue().terms.allergenic("milk")
        assert api.post(f"/api/v1/plans/{draft['id']}/activate").status_code == 422
        base, meal_id = f"/api/v1/plans/{plan['id']}", next(iter(milky.values()))
        assert api.get(f"{base}/meals/{meal_id}").status_code == 404
        ctx.store.commit(api.user_id, mailing(ctx, plan["id"]))
        stack.invoke("send_mail", {"now": ctx.clock.now().isoformat()})
        shown = [
            api.get(f"{base}/calendar.ics").text.replace("\r\n ", "").replace("\\", ""),
            api.get("/api/v1/today", params={"at": f"{meal_id[:10]}T12:00:00Z"}).text,
            api.post("/api/v1/commands/get_meals", json={"dates": [meal_id[:10]]}).text,
            mails(stack, api)[0].get_body(["plain"]).get_content(),
        ]
        assert [name for name in milky for text in shown if name in text] == []

        with under_policies(stack) as denied:
            tick(stack, ctx.clock.now().isoformat())
        assert (denied, [len(meals(one)) for one in plans(api)]) == ([], [28, 28])
        assert ctx.store.get(api.user_id, CLEANUPS) is None


def test_a_refill_that_could_not_start_is_tried_again():
    with own_stack() as (stack, ctx):
        api = stack.client("ann")
        sign_up(api, autoPlan=False)
        plan = with_milk(api, make_plan(api))
        policy = stack.description["functions"]["profile"]["policy"]
        policy[:] = [one for one in policy if "states:" not in str(one["Action"])]
        with under_policies(stack) as denied:
            api.patch("/api/v1/profile", json={"allergens": ["milk"]})
        assert denied
        assert len(meals(read(api, plan))) < 28
        tick(stack, (ctx.clock.now() + dt.timedelta(minutes=5)).isoformat())
        assert len(meals(read(api, plan))) == 28


def test_an_allergy_in_a_log_note_has_its_meals_replaced(stack, api):
    sign_up(api)
    plan = with_milk(api, make_plan(api))
    with under_policies(stack) as denied:
        entry = {"kind": "water", "ml": 200, "note": "I am allergic to milk"}
        ok(api.post("/api/v1/log", json=entry), 201)
    after = read(api, plan)
    assert (denied, len(meals(after)), "milk" in allergens_in(after)) == ([], 28, False)


def test_undo_cannot_bring_back_a_recipe_that_was_corrected_and_deleted(api):
    sign_up(api, allergens=["peanut"])
    own = add(api)
    plan = planned(api, own)
    edit(api, own, lines=PEANUT_BUTTER)
    api.delete(f"/api/v1/recipes/{own['id']}")
    assert "peanut" in ok(act(api, plan, "undo"), 422)["detail"]
    assert not has(api, plan, own)


@pytest.mark.parametrize(("allergens", "stays"), [(["peanut"], False), ([], True)])
def test_an_unknown_line_takes_a_meal_out_only_for_someone_with_a_rule(api, allergens, stays):
    sign_up(api, allergens=allergens)
    own = add(api)
    plan = planned(api, own)
    edit(api, own, lines=[*LINES, UNKNOWN])
    assert has(api, plan, own) is stays
    assert DINNER in by_id(read(api, plan))


def test_a_file_adds_an_allergen_to_an_own_food_that_outlives_its_deletion(api):
    def exported(*allergens):
        food = LABEL | {"allergens": list(allergens)}
        ours = {"resolutions": {UNKNOWN: {"food": food, "grams": 40}}}
        return recipe(lines=[*LINES, UNKNOWN], platewise=ours)

    sign_up(api, allergens=["peanut"])
    (own,) = ok(send(api, exported()))["recipes"]
    plan = planned(api, own)
    (again,) = ok(send(api, exported("peanut")))["recipes"]
    assert (again["id"], again["allergens"]) == (own["id"], ["peanut"])
    assert again["notSafe"]
    assert not has(api, plan, own)
    for path in (f"recipes/{own['id']}", f"foods/{own['readings'][-1]['foodId']}"):
        assert api.delete(f"/api/v1/{path}").status_code == 204
    assert act(api, plan, "undo").status_code == 422


def test_a_file_adds_a_description_to_a_recipe_that_is_there_already(api):
    sign_up(api)
    own = add(api)
    again = add(api, description="Topped with crushed peanuts.")
    assert (again["id"], again["allergens"]) == (own["id"], ["peanut"])


def test_a_recipe_that_an_earlier_lexicon_read_is_read_again(ctx, api):
    sign_up(api)
    own = add(api, recipeInstructions=["Roast it, and serve with raita."])
    stored = ctx.store.get(api.user_id, OWN_RECIPES, own["id"])
    unread = Put(OWN_RECIPES, own["id"], stored.value.but(mentions=(), lexicon=""))
    shelf = catalogue.Shelf(revisions={own["id"]: unread.revision})
    ctx.store.commit(api.user_id, unread, Put(SHELF, "", shelf))
    assert ok(api.get(f"/api/v1/recipes/{own['id']}"))["allergens"] == ["milk"]


def test_an_edit_between_the_reads_of_a_library_is_never_kept_as_another_revision(
    ctx, api, monkeypatch
):
    sign_up(api)
    own, read_recipes = add(api), catalogue._read

    def edited_meanwhile(*arguments):
        monkeypatch.setattr(catalogue, "_read", read_recipes)
        edit(api, own, lines=PEANUT_BUTTER)
        return read_recipes(*arguments)

    catalogue._kept.clear()
    monkeypatch.setattr(catalogue, "_read", edited_meanwhile)
    library = library_of(ctx, api.user_id)
    assert library.revision == ctx.store.get(api.user_id, SHELF).revision
    assert library.shelf.revisions == {own["id"]: library.stored[own["id"]].revision}
    assert "peanut" in library.catalogue.dishes[own["id"]].allergens
