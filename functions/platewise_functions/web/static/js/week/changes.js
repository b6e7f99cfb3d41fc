// Before and after.
import { shortWeekday, weekday } from "../core/dates.js";
import { groupBy, h } from "../core/dom.js";
import { dotted, label, money, number, nutrition, servings } from "../core/format.js";
import { showsNumbers } from "../core/profile.js";
import { icon } from "../ui/icons.js";
import { plate } from "../ui/plate.js";

const shift = (written, ...values) =>
  [...new Set(values.map((value) => written(value)))].join(" → ");

function side(meal, when, kind) {
  const name = h("span.visually-hidden", `${when}: `);
  if (!meal)
    return h(`.side.${when}`, name, h("span.muted", kind === "out" ? "Eating out" : "No meal"));
  const facts = dotted(showsNumbers() && nutrition(meal.totals), money(meal.totals.cost));
  return h(`.side.${when}`, name, plate(meal.name), h("div", h("b", meal.name), h("small", facts)));
}

function changed({ kind, mealSlot, before, after }) {
  const slight = {
    resized: () =>
      before.portionMultiplier === after.portionMultiplier
        ? `${shift(servings, before.servings, after.servings)} for the table`
        : shift(servings, before.portionMultiplier, after.portionMultiplier),
    relinked: () => (after.leftoverOf ? "now a leftover" : "now cooked fresh"),
    locked: () => "locked",
    unlocked: () => "unlocked",
  }[kind];
  if (slight) return h("li.slight", h("b", label(mealSlot)), ` ${after.name}: ${slight()}`);
  return h(
    "li",
    h("span.eyebrow", label(mealSlot)),
    h(".before-after", side(before, "before"), icon("arrow"), side(after, "after", kind)),
  );
}

export function changeList(changes) {
  return [...groupBy(changes, (change) => change.date)].map(([date, ofDay]) => {
    const { dayBefore, dayAfter } = ofDay[0];
    const totals = dotted(
      showsNumbers() && `${shift(number, dayBefore.kcal, dayAfter.kcal)} kcal`,
      shift(money, dayBefore.cost, dayAfter.cost),
    );
    return h(
      "section.changes",
      h(".card-head", h("h3", weekday(date)), h("small", totals)),
      h("ul", ofDay.map(changed)),
    );
  });
}

/** The meals of a suggested week that the current one lacks. */
export function suggestion(current, suggested) {
  const had = new Set(
    current?.days.flatMap((day) => day.meals.map((meal) => meal.id + meal.recipeId)),
  );
  const lines = suggested.days.flatMap((day) =>
    day.meals
      .filter((meal) => !had.has(meal.id + meal.recipeId))
      .map((meal) =>
        h(
          "li.slight",
          h("b", `${shortWeekday(day.date)} ${label(meal.mealSlot).toLowerCase()} `),
          meal.name,
        ),
      ),
  );
  return (
    lines.length > 0 &&
    h("details.changes", h("summary", "See the suggested meals"), h("ul", lines))
  );
}
