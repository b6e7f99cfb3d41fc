"""Ticks, lines of one's own, the pantry and the cupboard."""

import pytest

from platewise.data import packaged_catalogue
from tests.support.actions import act, shopping, tick
from tests.support.chatting import agreeing, command, say
from tests.support.clock import THIS_WEEK
from tests.support.people import MONDAY, make_plan, ok, sign_up

FOODS = packaged_catalogue().foods


def lines(api, plan):
    return {item["id"]: item for item in shopping(api, plan)["items"]}


def own(api, plan):
    return [(i["name"], i["display"], i["checked"]) for i in lines(api, plan).values() if i["own"]]


def add(api, plan, **line):
    return api.post(f"/api/v1/plans/{plan['id']}/shopping-list", json=line)


def put_dal(api, plan, meal_id):
    return ok(act(api, plan, "swap_meal", meal_id, recipeId="red_lentil_dal"))["plan"]


def stock(api, food_id, grams):
    ok(api.put(f"/api/v1/pantry/{food_id}", json={"grams": grams}))


def test_a_ticked_pack_covers_a_week_that_grows_within_it(api, plan):
    put_dal(api, plan, "2055-01-01-dinner")
    before = tick(api, plan, "red_lentils")
    put_dal(api, plan, "2055-01-03-dinner")

    after = lines(api, plan)["red_lentils"]
    assert before["grams"] < after["grams"] <= before["packs"] * before["packGrams"]
    assert (after["checked"], after["stillToBuy"], after["leftToPay"]) == (True, None, 0)


def test_a_late_tick_records_the_packs_that_were_on_the_screen(api, plan):
    item = max(lines(api, plan).values(), key=lambda one: one["packs"])
    ticked = tick(api, plan, item["id"], packs=item["packs"] - 1)
    assert (
        ticked["stillToBuy"] in command(api, "get_shopping_list", items=[item["name"]])["response"]
    )
    assert ticked["leftToPay"] == pytest.approx(item["packCost"] / item["packs"], abs=0.01)


def test_packs_cover_the_amount_and_the_totals_add_up(api, plan):
    found = shopping(api, plan)
    assert all(i["packs"] * i["packGrams"] >= i["buyGrams"] - 0.1 for i in found["items"])
    staples = sum(item["packCost"] for item in found["items"] if item["staple"])
    assert found["staplesCost"] == pytest.approx(staples) != 0
    assert found["totalCost"] == pytest.approx(found["checkoutCost"] + staples)


def test_a_staple_in_the_cupboard_is_not_costed(api, plan):
    before = shopping(api, plan)
    staple = next(item for item in before["items"] if item["staple"])
    stock(api, staple["id"], staple["packGrams"])
    after = shopping(api, plan)["staplesCost"]
    assert after == pytest.approx(before["staplesCost"] - staple["packCost"])


def test_own_lines_and_ticks_survive_a_redo_and_a_new_plan(api, plan):
    foil = ok(add(api, plan, name="Foil", amount="2 rolls"), 201)
    tick(api, plan, foil["id"])
    ok(act(api, plan, "swap_week"))
    other = make_plan(api, THIS_WEEK, seed=2)
    ok(api.post(f"/api/v1/plans/{other['id']}/activate"))
    assert own(api, other) == [("Foil", "2 rolls", True)]

    assert api.delete(f"/api/v1/plans/{other['id']}/shopping-list/{foil['id']}").status_code == 204
    assert own(api, other) == []


def test_a_line_made_offline_is_added_once_however_often_it_is_sent(api, plan):
    for _ in range(2):
        ok(add(api, plan, name="=Foil", id="own-1"), 201)
    assert own(api, plan) == [("=Foil", "", False)]
    assert "'=Foil" in api.get(f"/api/v1/plans/{plan['id']}/shopping-list?format=csv").text


def test_bad_lines_are_refused_by_their_cause(api, plan):
    for name in ("  ", "x" * 121, "two\nlines"):
        assert "name" in ok(add(api, plan, name=name), 422)["detail"]
    needed = next(iter(lines(api, plan)))
    refused = api.delete(f"/api/v1/plans/{plan['id']}/shopping-list/{needed}")
    assert ok(refused, 422)["code"] == "item_in_use"


def test_chat_adds_lines_removes_one_and_undoes_that(api, plan):
    agreeing(api, "add toilet paper and dish soap to my shopping list")
    agreeing(api, "take the dish soap off the shopping list")
    assert [name.lower() for name, *_ in own(api, plan)] == ["toilet paper"]
    say(api, "undo")
    assert len(own(api, plan)) == 2


def test_chat_takes_a_line_by_its_whole_name(api, plan):
    for name in ("Loo roll", "kitchen roll", "soap, bin bags and 2 kg of sand"):
        add(api, plan, name=name)
    for message in ("got the kitchen roll, tick it off", "I don't need the loo roll any more"):
        agreeing(api, message)
    agreeing(api, "remove bin bags from the list")
    assert [(name[:4], checked) for name, _, checked in own(api, plan)] == [
        ("kitc", True),
        ("soap", False),
    ]


def test_chat_names_a_later_weeks_list_and_does_not_stay_on_it(api, plan, clock):
    following = make_plan(api)
    for one in (plan, following):
        put_dal(api, one, one["days"][-1]["meals"][-2]["id"])
    say(api, "what do I need to buy next week?")
    assert "4 January" in agreeing(api, "tick off the red lentils")["response"]
    assert not lines(api, plan)["red_lentils"]["checked"]
    clock.advance(hours=1)
    agreeing(api, "tick off the red lentils")
    assert lines(api, plan)["red_lentils"]["checked"]


def test_what_one_week_uses_is_not_there_for_the_next(api, clock):
    sign_up(api)
    this, following = make_plan(api, THIS_WEEK), make_plan(api)
    put_dal(api, this, "2055-01-01-dinner")
    put_dal(api, following, f"{MONDAY}-dinner")
    used = lines(api, this)["red_lentils"]["grams"]
    stock(api, "red_lentils", used + 20)

    first, second = (lines(api, plan)["red_lentils"] for plan in (this, following))
    assert (first["buyGrams"], second["atHome"]) == (0, "20 g")
    assert second["buyGrams"] == pytest.approx(second["grams"] - 20, abs=0.2)
    assert ok(api.get("/api/v1/pantry"))["items"][0]["grams"] == used + 20


def test_the_rest_of_a_keeping_pack_is_there_next_week_and_of_a_fresh_one_is_not(api, plan):
    put_dal(api, plan, "2055-01-01-dinner")
    bag = tick(api, plan, "red_lentils")
    tick(api, plan, next(key for key in lines(api, plan) if FOODS[key].perishable))

    left = {item["foodId"]: item["afterGrams"] for item in ok(api.get("/api/v1/stock"))["items"]}
    rest = bag["packs"] * bag["packGrams"] - bag["grams"]
    assert left == {"red_lentils": pytest.approx(rest, abs=0.2)}


def test_a_redo_after_the_shop_uses_what_was_bought(api, plan, clock):
    clock.set(THIS_WEEK)
    unbought = make_plan(api, "2055-02-01", seed=1)
    for item_id in lines(api, plan):
        tick(api, plan, item_id)
    for one in (plan, unbought):
        ok(act(api, one, "swap_week"))
    assert shopping(api, plan)["leftToPay"] < shopping(api, unbought)["leftToPay"] * 0.8


def test_a_line_that_has_shrunk_since_the_shop_says_what_was_bought(api, plan):
    item = max(lines(api, plan).values(), key=lambda one: one["packs"])
    assert tick(api, plan, item["id"], packs=item["packs"] + 2)["advice"].startswith("you bought")
