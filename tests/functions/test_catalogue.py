from platewise.data import packaged_catalogue
from tests.support.people import ok, sign_up


def everything(api, path, **params):
    page = ok(api.get(path, params={"limit": 200, **params}))
    rest = everything(api, path, **params | {"cursor": c}) if (c := page["nextCursor"]) else []
    return page["items"] + rest


def test_every_recipes_figures_follow_from_the_food_table(api):
    foods = {food["id"]: food for food in everything(api, "/api/v1/foods")}
    recipes = everything(api, "/api/v1/recipes")
    assert [recipe["id"] for recipe in recipes] == sorted(packaged_catalogue().dishes)
    for recipe in recipes:
        used = [(foods[line["foodId"]], line["grams"]) for line in recipe["ingredients"]]
        kcal = sum(food["per100g"]["kcal"] * grams / 100 for food, grams in used)
        assert abs(kcal / recipe["servings"] - recipe["baseKcal"]) < 0.2
        assert set(recipe["allergens"]) == {a for food, _ in used for a in food["allergens"]}


def test_filters_narrow_the_recipes(api):
    wanted = {"dietType": "vegan", "mealSlot": "dinner", "without": "Soya", "q": "lentils"}
    recipes = everything(api, "/api/v1/recipes", **wanted)
    assert "red_lentil_dal" in [recipe["id"] for recipe in recipes]
    assert all("vegan" in r["dietTags"] and "soy" not in r["allergens"] for r in recipes)


def test_for_me_applies_the_profile(api):
    sign_up(api, allergens=["kiwi"], dietType="paleo")
    recipes = everything(api, "/api/v1/recipes", forMe=True)
    assert recipes
    assert all("paleo" in recipe["dietTags"] for recipe in recipes)
    assert not any(line["foodId"] == "kiwi" for r in recipes for line in r["ingredients"])


def test_unknown_ids_and_limits_are_refused(api):
    assert ok(api.get("/api/v1/recipes/stone_soup"), 404)["code"] == "recipe_not_found"
    assert "limit" in ok(api.get("/api/v1/foods?limit=201"), 422)["detail"]
