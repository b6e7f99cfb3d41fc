// @ts-check
// The week of training: its workouts, the sets that each muscle gets, and the person's bests.
import { get } from "../core/api.js";
import { addDays, isDate, shortDate, today, weekday, weekRange } from "../core/dates.js";
import { h } from "../core/dom.js";
import { dotted, label, number } from "../core/format.js";
import { link } from "../core/router.js";
import { setText } from "../training/loads.js";
import { iconLink, linkButton } from "../ui/controls.js";
import { meter } from "../ui/figures.js";
import { card, notice, pageHead } from "../ui/states.js";

const FULL_BAR_SETS = 20;

/** @param {Api<"Workout">} workout */
function workout({ date, name, minutes, time, exercises }) {
  /** @param {Api<"Prescribed">} one */
  const row = (one) =>
    h(
      "li",
      h("a", { href: link("lift", one.id) }, one.name),
      h("small", `${one.sets} sets of ${setText(one, one.unit)}`),
    );
  return card(
    h("a", { href: link("today", date) }, `${weekday(date)}: ${name}`),
    h("small", dotted(time, `${minutes} min`)),
    exercises.length > 0 && h("ul.figures", exercises.map(row)),
  );
}

/** @param {Api<"Best">} one */
function best(one) {
  const text = `${setText(one, one.unit)}, ${shortDate(one.date)} ${one.date.slice(0, 4)}`;
  return h("li", h("a", { href: link("lift", one.exerciseId) }, one.name), h("small", text));
}

/** @param {string} [date] */
export default async function training(date) {
  /** @type {[Having<Api<"TrainingWeek">, "weeklySets">, Api<"Progress">, Api<"Routine">]} */
  const [week, { personalBests }, routine] = await Promise.all([
    get("/training/week", { at: isDate(date) ? date : today() }),
    get("/progress"),
    get("/training/routine"),
  ]);
  const start = week.weekStartDate;
  /** @param {string} name @param {string} text @param {number} days */
  const step = (name, text, days) => iconLink(name, text, link("training", addDays(start, days)));
  const muscles = Object.entries(week.weeklySets).map(([muscle, sets]) =>
    meter(label(muscle), number(sets, 1), sets, FULL_BAR_SETS, "carbs"),
  );
  return [
    pageHead(
      weekRange(start),
      "Training",
      step("back", "Previous week", -7),
      step("forward", "Next week", 7),
    ),
    h(
      ".row.training-tools",
      linkButton(
        routine.days.length ? "Edit my routine" : "Build my own routine",
        link("routine"),
        { icon: "edit" },
      ),
      linkButton("Programme and weights", link("settings", "training"), { icon: "settings" }),
    ),
    h(
      ".columns",
      h(
        ".stack",
        week.workouts.map(workout),
        week.notes.map((note) => notice(note.text)),
      ),
      h(
        ".stack",
        muscles.length > 0 &&
          card(
            "Sets this week",
            null,
            h(".nutrients", muscles),
            h("small", "A set counts as half for a muscle that only helps."),
          ),
        personalBests.length > 0 &&
          card("Your bests", null, h("ul.figures", personalBests.map(best))),
      ),
    ),
  ];
}
