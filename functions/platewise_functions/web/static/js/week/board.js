// Seven columns on a desktop and on paper; on a phone, a strip of days and one day's meals.
import { dayNumber, shortDate, shortWeekday, today, weekday } from "../core/dates.js";
import { h } from "../core/dom.js";
import { count, dotted, kcal, label, money, number, servings } from "../core/format.js";
import { isLeftToThem, profile, showsNumbers } from "../core/profile.js";
import { link } from "../core/router.js";
import { iconButton } from "../ui/controls.js";
import { meter, ring } from "../ui/figures.js";
import { icon } from "../ui/icons.js";
import { plate } from "../ui/plate.js";
import { drawLinks } from "./links.js";
import { mealMenu, redoMenu } from "./menus.js";

// Outlives a redraw, so that an edit does not send a phone back to today.
let chosenDate = null;

const NEAR = 0.1;
const GAPS = {
  nothing_fits: "Nothing fits here",
  skipped: "Skipped",
  not_planned: "Not in this plan",
  out: "Eating out",
};
const isPlanned = (day) =>
  day.meals.length || day.emptySlots.some((gap) => gap.reason !== "not_planned");

/** A meal out counts for its calories, and is taken to bring its share of the protein. */
export function withMealsOut({ totals, targets, emptySlots }) {
  const reserved = emptySlots.reduce((sum, gap) => sum + (gap.kcal ?? 0), 0);
  const protein = Math.max(0, targets.protein * (1 - reserved / targets.kcal));
  return { totals: { ...totals, kcal: totals.kcal + reserved }, targets: { ...targets, protein } };
}

/** Green on target, red off it. Protein cannot be too high. */
function toneOf(totals, targets, key) {
  const off = totals[key] / targets[key] - 1;
  return off < -NEAR || (key === "kcal" && off > NEAR) ? "energy" : "protein";
}

function dayTotals(day) {
  const { totals, targets } = withMealsOut(day);
  if (!showsNumbers() || !isPlanned(day)) return h(".day-totals");
  const { sodium } = profile.limits;
  const one = (name, key, unit) =>
    meter(
      name,
      [number(totals[key]), h("small", ` / ${number(targets[key])}${unit}`)],
      totals[key],
      targets[key],
      toneOf(totals, targets, key),
    );
  return h(
    ".day-totals",
    one("kcal", "kcal", ""),
    one("protein", "protein", " g"),
    sodium &&
      meter(
        "sodium",
        [number(totals.sodium), h("small", ` / ${number(sodium)}`)],
        totals.sodium,
        sodium,
        "water",
      ),
  );
}

/** `eaten` has the ids of the meals that are logged as they were planned. */
export function board(plan, eaten) {
  const meals = plan.days.flatMap((day) => day.meals.map((meal) => ({ ...meal, date: day.date })));
  const pots = meals
    .filter((meal) => meals.some((other) => other.leftoverOf === meal.id))
    .map((meal) => meal.id);
  const dates = plan.days.map((day) => day.date);

  function choose(date) {
    chosenDate = date;
    for (const part of whole.querySelectorAll("[data-date]")) {
      part.classList.toggle("chosen", part.dataset.date === date);
      if (part.matches("button")) part.ariaPressed = part.dataset.date === date;
    }
  }

  function potLink(meal) {
    const source = meals.find((other) => other.id === meal.leftoverOf);
    const later = meals.filter((other) => other.leftoverOf === meal.id);
    const other = source ?? later[0];
    if (!other) return h("span.pot");
    function onclick() {
      choose(other.date);
      whole.querySelector(`[data-meal="${other.id}"] a`).focus();
    }
    const text = source
      ? `${meal.frozen ? "Frozen" : "Leftover"} from ${shortWeekday(source.date)}`
      : `Extra for ${later.map(({ date }) => shortWeekday(date)).join(", ")}`;
    return h("button.pot", { type: "button", onclick }, icon(source ? "leftover" : "pot"), text);
  }

  function slotCard(day, slot) {
    const meal = day.meals.find((one) => one.mealSlot === slot);
    const gap = day.emptySlots.find((one) => one.mealSlot === slot);
    const name = `${weekday(day.date)}'s ${label(slot).toLowerCase()}`;
    const top = (...rest) => h("span.eyebrow", label(slot), rest);
    if (!meal) {
      const why =
        gap?.reason === "out" && isLeftToThem(gap.mealSlot)
          ? "Your own"
          : (GAPS[gap?.reason] ?? GAPS.skipped);
      return h(
        "li.meal.gap",
        top(),
        h("span.name", why),
        gap?.kcal > 0 && showsNumbers() && h("small", `${kcal(gap.kcal)} kept for it`),
        gap &&
          day.date >= today() &&
          isPlanned(day) &&
          iconButton("plus", `Fill ${name}`, () => mealMenu(plan, day.date, gap)),
      );
    }
    const pot = pots.indexOf(meal.leftoverOf ?? meal.id);
    return h(
      "li.meal",
      {
        "data-meal": meal.id,
        "data-from": meal.leftoverOf,
        ...(pot >= 0 && { "data-pot": pot, class: `pot-${pot % 6}` }),
      },
      plate(meal.name),
      top(meal.locked && h("span.locked", { role: "img", "aria-label": "Locked" }, icon("lock"))),
      h("a.name", { href: link("meal", plan.id, meal.id) }, meal.name),
      h(
        "small",
        dotted(
          showsNumbers() ? kcal(meal.totals.kcal) : servings(meal.portionMultiplier),
          showsNumbers() && profile.limits.carbsPerMeal && `${number(meal.totals.carbs)} g carbs`,
          eaten.includes(meal.id) ? "eaten" : !meal.leftoverOf && `${meal.minutes} min`,
          meal.guests > 0 && count(meal.guests, "guest"),
          meal.guests < 0 && "someone is away",
        ),
      ),
      potLink(meal),
      iconButton("more", `Change ${name}`, () => mealMenu(plan, day.date, meal)),
    );
  }

  const column = (day) =>
    h(
      "section.day",
      {
        "data-date": day.date,
        class: day.date === today() ? "is-today" : day.date < today() && "is-past",
      },
      h(
        ".day-head",
        h("h2", weekday(day.date)),
        h(
          "small",
          dotted(
            day.date === today() ? "Today" : shortDate(day.date),
            isPlanned(day) && money(day.totals.cost),
          ),
        ),
        day.date >= today() &&
          iconButton("swap", `Redo ${weekday(day.date)}`, () => redoMenu(plan, day)),
        dayTotals(day),
      ),
      h(
        "ul",
        plan.mealSlots.map((slot) => slotCard(day, slot)),
      ),
    );

  const tab = (day) =>
    h(
      "button",
      {
        type: "button",
        "data-date": day.date,
        class: day.date === today() && "is-today",
        onclick: () => choose(day.date),
      },
      shortWeekday(day.date),
      ring(
        showsNumbers() ? withMealsOut(day).totals.kcal : 0,
        day.targets.kcal,
        toneOf(withMealsOut(day).totals, day.targets, "kcal"),
        dayNumber(day.date),
      ),
    );

  const whole = h(
    "div",
    h(".day-strip.no-print", { role: "group", "aria-label": "Day" }, plan.days.map(tab)),
    drawLinks(h(".board", { "--slots": plan.mealSlots.length }, plan.days.map(column))),
  );
  choose(
    [chosenDate, today(), plan.days.find(isPlanned)?.date, dates[0]].find((date) =>
      dates.includes(date),
    ),
  );
  return whole;
}
