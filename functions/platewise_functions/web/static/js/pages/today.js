import { get } from "../core/api.js";
import { addDays, isDate, longDate, today, weekday, weekStart } from "../core/dates.js";
import { h } from "../core/dom.js";
import { clock, dotted, kcal, label, number, nutrition, servings, unit } from "../core/format.js";
import { isLeftToThem, profile, showsNumbers } from "../core/profile.js";
import { link } from "../core/router.js";
import { addFood, saveAsMeal } from "../today/add-food.js";
import { measure, weighIn } from "../today/body.js";
import { edit, entryList } from "../today/entries.js";
import { hasRolledOver, logMeal, logWater, showing, showNewDay, unlog } from "../today/logging.js";
import { keptWorkout, workoutCard } from "../today/workout.js";
import { button, iconButton, iconLink, linkButton } from "../ui/controls.js";
import { meter, ring } from "../ui/figures.js";
import { icon } from "../ui/icons.js";
import { plate } from "../ui/plate.js";
import { card, empty, notice, pageHead } from "../ui/states.js";
import { refitDayNotice, refitNotice } from "../week/refit.js";

function balance({ targets, eaten, left }) {
  if (!targets) return null;
  const macro = (name) => {
    const had = eaten?.[name] ?? 0;
    return meter(
      label(name),
      [number(had), h("small", ` / ${targets[name]} g`)],
      had,
      targets[name],
      name,
    );
  };
  const centre = [
    h("strong", number(Math.abs(left.kcal))),
    h("small", left.kcal < 0 ? "kcal over" : "kcal left"),
  ];
  return h(
    "section.card.balance",
    { "aria-label": "Eaten against your targets" },
    ring(eaten?.kcal ?? 0, targets.kcal, "energy", centre),
    h(
      ".stack",
      ["protein", "carbs", "fat"].map(macro),
      profile.limits.sodium &&
        meter(
          "Sodium",
          [number(eaten?.sodium ?? 0), h("small", ` / ${number(profile.limits.sodium)} mg`)],
          eaten?.sodium ?? 0,
          profile.limits.sodium,
          "water",
        ),
      h("small", `${number(eaten?.kcal ?? 0)} of ${kcal(targets.kcal)} eaten`),
    ),
  );
}

function meals({ date, planId, meals, mealsOut, thaw, entries }) {
  if (!planId) {
    const plan = linkButton("Plan the week", link("week", weekStart(date)), { class: "primary" });
    return h(
      ".card",
      empty("week", "No meals planned", "Plan this week, and the day's meals appear here.", plan),
    );
  }
  const hadOther = ({ mealSlot }) => entries.some((entry) => entry.mealSlot === mealSlot);
  function row(meal) {
    const own = entries.filter((entry) => entry.mealId === meal.id);
    function toggle() {
      if (hasRolledOver(date)) return showNewDay();
      return meal.logged ? unlog(own) : logMeal(date, planId, meal.id);
    }
    return h(
      "li",
      plate(meal.name),
      h(
        "div",
        h(
          "span.eyebrow",
          dotted(label(meal.mealSlot), clock(meal.time), meal.leftoverOf && "leftover"),
        ),
        h(
          "a.name",
          { href: meal.asPlanned ? link("meal", planId, meal.id) : link("recipe", meal.recipeId) },
          meal.name,
        ),
        !meal.logged && hadOther(meal) && h("small", "You logged something else for this meal."),
        h("small", showsNumbers() ? nutrition(meal.totals) : servings(meal.portionMultiplier)),
      ),
      own.length > 0 &&
        iconButton("edit", `Portion of ${label(meal.mealSlot).toLowerCase()}`, () => edit(own[0])),
      iconButton("check", `Log ${label(meal.mealSlot).toLowerCase()}`, toggle, {
        class: "set",
        "aria-pressed": meal.logged,
      }),
    );
  }
  const out = mealsOut
    .filter((gap) => !hadOther(gap))
    .map(({ mealSlot, kcal: kept }) =>
      h(
        "p.muted",
        dotted(
          `${label(mealSlot)} is ${isLeftToThem(mealSlot) ? "your own" : "eaten out"}`,
          showsNumbers() && `${kcal(kept)} kept`,
        ),
      ),
    );
  if (!meals.length)
    return card(
      "Meals",
      null,
      out.length ? out : h("p.muted", "No meals are planned for this day."),
    );
  const eaten = meals.filter((meal) => meal.logged || hadOther(meal)).length;
  return card(
    "Meals",
    h("small", `${eaten} of ${meals.length} logged`),
    h("ul.menu", meals.map(row)),
    out,
    thaw.map(({ name }) => notice(`Tonight, move ${name} from the freezer to the fridge.`)),
  );
}

function water({ date, water: { targetMl, loggedMl }, entries }) {
  const { text } = unit("ml");
  const glass = profile.units === "us" ? 237 : 250;
  const had = loggedMl ?? 0;
  const drinks = entries.filter((entry) => entry.kind === "water");
  const onclick = () => logWater(date, glass);
  const drop = (_, n) => h("span", { class: (n + 0.5) * glass <= had && "full" }, icon("water"));
  return card(
    "Water",
    h("small", targetMl ? `${text(had)} of ${text(targetMl)}` : text(had)),
    targetMl && h(".drops", Array.from({ length: Math.round(targetMl / glass) }, drop)),
    h(
      ".row",
      button(`Add ${text(glass)}`, null, { icon: "plus", onclick }),
      drinks.length > 0 &&
        iconButton("undo", "Take back the last drink", () => unlog(drinks.slice(-1))),
    ),
    drinks.length > 0 && h("details", h("summary", h("small", "Each drink")), entryList(drinks)),
  );
}

function logged({ date, entries }) {
  const food = entries.filter((entry) => entry.kind === "food");
  const chip = (text, act, name) => button(text, act, { class: "chip", icon: name });
  return card(
    "Your log",
    button("Log food", () => addFood(date), { icon: "plus", class: "primary" }),
    entryList(entries.filter((entry) => entry.kind !== "water")),
    h(
      ".chips",
      showsNumbers() && chip("Weigh in", () => weighIn(date), "scale"),
      chip("Measurement", () => measure(date), "plus"),
      food.length > 0 && chip("Save as a meal", () => saveAsMeal(food), "heart"),
    ),
  );
}

export default async function day(date) {
  let given;
  try {
    given = await get("/today", { at: isDate(date) ? date : null });
  } catch (error) {
    const kept = error.status === 0 && keptWorkout(isDate(date) ? date : today());
    if (!kept) throw error;
    return [pageHead("No signal", "Today"), kept];
  }
  showing(given.date);
  const isLifting =
    given.date === today() && given.entries.some((entry) => entry.exercises?.length);
  const columns = [
    h(".stack", balance(given), meals(given), refitDayNotice(given), logged(given)),
    h(".stack", await workoutCard(given), water(given)),
  ];
  const step = (name, text, days) => iconLink(name, text, link("today", addDays(given.date, days)));
  return [
    pageHead(
      longDate(given.date),
      given.date === today() ? "Today" : weekday(given.date),
      step("back", "Previous day", -1),
      step("forward", "Next day", 1),
    ),
    given.refitOffer && given.date >= today() && refitNotice(given.planId, given.refitOffer),
    // Once a workout has begun, it is what the page is opened for.
    h(".columns", isLifting ? columns.reverse() : columns),
  ];
}
