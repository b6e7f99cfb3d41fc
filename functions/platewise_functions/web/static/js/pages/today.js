import { get } from "../core/api.js";
import { addDays, isDate, longDate, today, weekday, weekStart } from "../core/dates.js";
import { h, styles } from "../core/dom.js";
import { capital, dotted, kcal, label, number, nutrition, servings, unit } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import { link } from "../core/router.js";
import {
  addFood,
  hasRolledOver,
  log,
  showing,
  showNewDay,
  unlog,
  weighIn,
} from "../today/logging.js";
import { workoutCard } from "../today/workout.js";
import { button, iconButton, iconLink, linkButton } from "../ui/controls.js";
import { meter, ring } from "../ui/figures.js";
import { icon } from "../ui/icons.js";
import { plate } from "../ui/plate.js";
import { card, empty, notice, pageHead } from "../ui/states.js";
import { refitNotice } from "../week/refit.js";

await styles("today");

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
  function row(meal) {
    const own = entries.filter((entry) => entry.mealId === meal.id);
    function toggle() {
      if (hasRolledOver(date)) return showNewDay();
      return meal.logged ? unlog(own) : log({ kind: "food", date, planId, mealId: meal.id });
    }
    return h(
      "li",
      plate(meal.name),
      h(
        "div",
        h("span.eyebrow", dotted(label(meal.mealSlot), meal.time, meal.leftoverOf && "leftover")),
        h(
          "a.name",
          { href: meal.asPlanned ? link("meal", planId, meal.id) : link("recipe", meal.recipeId) },
          meal.name,
        ),
        h("small", showsNumbers() ? nutrition(meal.totals) : servings(meal.portionMultiplier)),
      ),
      iconButton("check", `Log ${label(meal.mealSlot).toLowerCase()}`, toggle, {
        class: "set",
        "aria-pressed": meal.logged,
      }),
    );
  }
  const out = mealsOut.map(({ mealSlot, kcal: kept }) =>
    h("p.muted", dotted(`${label(mealSlot)} is eaten out`, showsNumbers() && `${kcal(kept)} kept`)),
  );
  if (!meals.length)
    return card(
      "Meals",
      null,
      out.length ? out : h("p.muted", "No meals are planned for this day."),
    );
  const eaten = meals.filter((meal) => meal.logged).length;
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
  const last = entries.filter((entry) => entry.kind === "water").slice(-1);
  const drop = (_, n) => h("span", { class: (n + 0.5) * glass <= had && "full" }, icon("water"));
  return card(
    "Water",
    h("small", targetMl ? `${text(had)} of ${text(targetMl)}` : text(had)),
    targetMl && h(".drops", Array.from({ length: Math.round(targetMl / glass) }, drop)),
    h(
      ".row",
      button(`Add ${text(glass)}`, () => log({ kind: "water", date, ml: glass }), { icon: "plus" }),
      last.length > 0 && iconButton("undo", "Take back the last drink", () => unlog(last)),
    ),
  );
}

function extras({ date, entries, meals, workout }) {
  const planned = new Set(meals.map((meal) => meal.id));
  const described = {
    food: (one) =>
      !planned.has(one.mealId) && [
        capital(one.name ?? "Food"),
        showsNumbers() && kcal(one.totals.kcal),
      ],
    weight: (one) => showsNumbers() && ["Weigh-in", unit("kg").text(one.weightKg)],
    workout: (one) =>
      !(workout && one.exercises?.length) && [
        one.name ?? "Workout",
        one.minutes && `${one.minutes} min`,
      ],
  };
  function row(entry) {
    const [name, figure] = described[entry.kind]?.(entry) || [];
    return (
      name &&
      h(
        "li",
        h("b", name),
        h("small", figure || ""),
        iconButton("bin", `Delete ${name}`, () => unlog([entry])),
      )
    );
  }
  const rows = entries.map(row).filter(Boolean);
  return card(
    "Anything else",
    null,
    rows.length > 0 && h("ul.entries", rows),
    h(
      ".row",
      button("Log food", () => addFood(date), { icon: "plus" }),
      showsNumbers() && button("Weigh in", () => weighIn(date), { icon: "scale" }),
    ),
  );
}

export default async function day(date) {
  const given = await get("/today", { at: isDate(date) ? date : null });
  showing(given.date);
  const step = (name, text, days) => iconLink(name, text, link("today", addDays(given.date, days)));
  return [
    pageHead(
      longDate(given.date),
      given.date === today() ? "Today" : weekday(given.date),
      step("back", "Previous day", -1),
      step("forward", "Next day", 1),
    ),
    given.refitOffer && given.date >= today() && refitNotice(given.planId, given.refitOffer),
    h(
      ".columns",
      h(".stack", balance(given), meals(given), extras(given)),
      h(".stack", water(given), await workoutCard(given)),
    ),
  ];
}
