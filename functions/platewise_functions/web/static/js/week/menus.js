// What can be done to one meal, one day or the whole week.
import { get } from "../core/api.js";
import { weekday } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { count, dotted, label, money, nutrition, servings } from "../core/format.js";
import { showsNumbers } from "../core/profile.js";
import { link } from "../core/router.js";
import { ask, button, chips, guarded, linkButton, search, select } from "../ui/controls.js";
import { plate } from "../ui/plate.js";
import { sheet } from "../ui/sheet.js";
import { skeleton } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { act } from "./runs.js";

const PORTIONS = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5];

/** A sheet whose controls each close it and start one action. `content` gets the reason to show. */
function menu(title, plan, target, content, typed = "") {
  const opened = sheet(title, null);
  const run = (type, reason, extra) => {
    opened.close();
    return act(plan, { type, ...target, ...extra }, reason).catch((error) => {
      // With no signal nothing was sent, so the words come back to be sent again.
      if (reason) menu(title, plan, target, content, reason);
      toast(error.message, { problem: true });
    });
  };
  const box = opened.show(content(run)).querySelector("input[name=text]");
  if (box) box.value = typed;
}

function reasons(swap, example) {
  const usual = [
    "Cheaper",
    "Quicker",
    "Healthier",
    ...(showsNumbers() ? ["More protein", "Lighter"] : []),
  ];
  return [
    chips(["Anything else", ...usual], (text) => swap(usual.includes(text) ? text : undefined)),
    ask({ label: "Your reason", placeholder: `Or say why: “${example}”`, send: "Swap" }, (text) =>
      swap(text),
    ),
  ];
}

function candidates(plan, meal, run) {
  const list = h(".options", skeleton());
  const one = ({ id, name, minutes, totals }) =>
    h(
      "button.option",
      { type: "button", onclick: guarded(() => run("swap_meal", undefined, { recipeId: id })) },
      plate(name),
      h(
        "span",
        h("b", name),
        h(
          "small",
          dotted(showsNumbers() && nutrition(totals), `${minutes} min`, money(totals.cost)),
        ),
      ),
    );
  async function find(q) {
    const { items } = await get(`/plans/${plan.id}/meals/${meal.id}/candidates`, { limit: 12, q });
    const none = q ? "No recipe that you can eat has those words." : "No other recipe fits here.";
    return items.length ? items.map(one) : h("p.muted", none);
  }
  find("").then(
    (found) => fill(list, found),
    (error) => fill(list, h("p.form-error", error.message)),
  );
  return [h("h3", "Or pick one"), search("Search every recipe", list, find), list];
}

function portion(meal, run) {
  const sizes = [...new Set([...PORTIONS, meal.portionMultiplier])].sort((a, b) => a - b);
  const chosen = select(
    "portion",
    sizes.map((size) => [size, servings(size)]),
    meal.portionMultiplier,
    { "aria-label": "Your portion" },
  );
  return h(
    ".row.portion",
    chosen,
    button("Set portion", () =>
      run("modify_meal", undefined, { portionMultiplier: Number(chosen.value) }),
    ),
  );
}

function guests(meal, run) {
  const others = meal.servings - meal.portionMultiplier - meal.guests;
  const away = Array.from({ length: Math.round(others * 4) }, (_, n) => -(n + 1) / 4).reverse();
  const counts = [...new Set([...away, ...Array(13).keys(), meal.guests])];
  const named = (n) => (n < 0 ? `${servings(-n)} fewer` : n ? count(n, "guest") : "No guests");
  const options = counts.map((n) => [n, named(n)]);
  const chosen = select("guests", options, meal.guests, { "aria-label": "Guests" });
  function set() {
    const n = Number(chosen.value);
    return run("set_guests", undefined, n < 0 ? { servings: 0, absent: -n } : { servings: n });
  }
  return h(".row.portion", chosen, button("Set guests", set));
}

export function mealMenu(plan, date, meal) {
  const title = `${weekday(date)}'s ${label(meal.mealSlot).toLowerCase()}`;
  menu(title, plan, { planMealId: meal.id }, (run) => [
    meal.name && [
      h(
        ".option",
        plate(meal.name),
        h(
          "span",
          h("b", meal.name),
          h("small", dotted(showsNumbers() && nutrition(meal.totals), money(meal.totals.cost))),
        ),
      ),
      h(
        ".row",
        linkButton("Recipe", link("meal", plan.id, meal.id), { icon: "recipes" }),
        button(
          meal.locked ? "Unlock" : "Lock",
          () => run(meal.locked ? "unlock_meal" : "lock_meal"),
          { icon: "lock" },
        ),
        !meal.locked && button("Skip", () => run("skip_meal"), { icon: "skip" }),
        !meal.locked && button("Eat out", () => run("eat_out"), { icon: "out" }),
      ),
      guests(meal, run),
    ],
    meal.locked
      ? h("p.muted", "A locked meal stays as it is, even when you redo the week.")
      : [
          meal.name && portion(meal, run),
          h("h3", meal.name ? "Swap it for something" : "Fill it with something"),
          reasons((reason) => run("swap_meal", reason), "no mushrooms"),
          candidates(plan, meal, run),
        ],
  ]);
}

export function redoMenu(plan, day) {
  const [name, type] = day ? [weekday(day.date), "swap_day"] : ["the week", "swap_week"];
  menu(`Redo ${name}`, plan, { planDayId: day?.id }, (run) => [
    h("p.muted", "Meals that are locked, fixed, logged or past stay. What would you like?"),
    reasons((reason) => run(type, reason), "vegetarian"),
    day?.meals.length > 0 &&
      h(
        ".row",
        button("I'm away all day", () => run("eat_out"), { icon: "out" }),
      ),
  ]);
}
