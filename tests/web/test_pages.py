"""What holds on every page."""

import re

import pytest
from playwright.sync_api import expect

from platewise.domain.people.schedule import SLOTS
from tests.support.people import meals, ok

pytestmark = pytest.mark.xdist_group("web")

DESKTOP = {"width": 1280, "height": 860}
PAGES = ["week", "shopping", "pantry", "recipes", "import", "progress", "settings/meals", "today"]
OUT_OF_REACH = """() => {
    const named = (one) => `${one.tagName}.${one.className} ${one.textContent.slice(0, 20)}`;
    const all = [...document.querySelectorAll("body *")].filter((one) => one.checkVisibility());
    const sideways = document.documentElement.scrollWidth > innerWidth;
    const wide = all.filter((one) => sideways && one.getBoundingClientRect().right > innerWidth);
    const control = "a[href], button, input, select, summary, label, [tabindex='0']";
    const points = (one) => getComputedStyle(one).cursor === "pointer";
    const mouseOnly = all.filter((one) => points(one) && !one.closest(control));
    return [...wide.slice(0, 3), ...mouseOnly].map(named);
}"""


def test_the_example_user_has_pages_that_pass_axe_in_light_and_dark(visit):
    me = visit()
    page = me.page
    page.goto(me.url)
    me.sees("Your name")
    me.audit()
    me.press("Look around as an example user")
    me.sees("2 of 4 logged")
    meal = page.locator(".menu a").first.get_attribute("href")[2:]
    looks = [
        ("light", page.viewport_size, [meal, *PAGES]),
        ("dark", DESKTOP, ["week", "progress", "today"]),
    ]
    for scheme, size, paths in looks:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        for path in paths:
            me.open(path)
            if path == "progress":
                expect(page.locator(".canvas svg")).to_have_count(5)
            me.audit()


def test_no_page_scrolls_sideways_at_twice_the_text_size_or_needs_a_mouse(visit):
    me = visit().with_week(units="us", workoutDays=["monday", "thursday"], equipment=["dumbbells"])
    meal, faults = meals(me.plan)[0], []
    others = [
        f"meal/{me.plan['id']}/{meal['id']}",
        f"recipe/{meal['recipeId']}",
        f"prep/{me.plan['id']}",
    ]
    browser = me.sign_in().page.context.new_cdp_session(me.page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for path in [*PAGES, *others, "training", "routine", "lift/goblet_squat"]:
        me.open(path)
        faults += [(path, fault) for fault in me.page.evaluate(OUT_OF_REACH)]
    assert faults == []


def test_a_refusal_names_no_field_and_keeps_to_the_persons_units(visit):
    me = visit().with_week(units="us").sign_in("settings/body")
    me.expected.append("422")
    me.type("Weight (lb)", "2000")
    me.sees("Weight must be at most 881.8 lb.")


def test_the_first_load_is_small_and_the_week_prints_on_one_page(visit):
    me = visit(viewport=DESKTOP).with_week(mealSlots=SLOTS, goal="gain", weeklyBudget=150)
    sizes = []
    me.page.on("response", lambda got: sizes.append(int(got.headers.get("content-length", 0))))
    me.sign_in("week")
    expect(me.page.locator(".meal")).to_have_count(42)
    assert 20_000 < sum(sizes) < 200_000
    leftovers = sum(bool(meal["leftoverOf"]) for meal in meals(me.plan))
    assert leftovers
    expect(me.page.locator(".links path")).to_have_count(leftovers)
    for paper in ("A4", "Letter"):
        printed = me.page.pdf(format=paper, prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1


def test_no_page_shows_calories_or_weight_to_someone_with_an_eating_disorder(visit):
    me = visit(viewport=DESKTOP).with_week(health=["eating_disorder"])
    ok(me.api.post("/api/v1/log", json={"kind": "food", "name": "Toast", "kcal": 200}), 201)
    meal = meals(me.plan)[0]
    figures = re.compile(r"kcal|calorie|\bweigh(t|\b)|\b78\b", re.IGNORECASE)
    me.sign_in()
    paths = [*PAGES, f"meal/{me.plan['id']}/{meal['id']}", f"recipe/{meal['recipeId']}"]
    for path in paths:
        me.open(path)
        # The list of conditions has to name this one.
        text = me.page.locator("main").text_content().replace("Unexplained weight loss", "")
        assert not figures.search(re.sub(r"\$[\d.]+|\d+ (g|ml)", "", text)), path
    me.open("week")
    me.press("Change Monday's dinner")
    expect(me.dialog.locator("button.option").first).to_be_visible()
    expect(me.dialog).not_to_contain_text(figures)
    me.press("Anything else")
    expect(me.dialog).to_have_accessible_name("What changed")
    expect(me.dialog).not_to_contain_text(figures)


def test_the_api_reference_lists_every_operation(visit):
    me = visit()
    me.page.goto(f"{me.url}/docs#schema-WeeklyPlan")
    paths = ok(me.api.get("/openapi.json"))["paths"]
    expect(me.page.locator(".method")).to_have_count(sum(map(len, paths.values())))
    me.sees("weekStartDate")
    me.audit()
