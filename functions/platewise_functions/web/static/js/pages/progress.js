import { get, getAll } from "../core/api.js";
import { addDays, shortDate, today } from "../core/dates.js";
import { fill, groupBy, h } from "../core/dom.js";
import { count, dotted, kcal, number, unit } from "../core/format.js";
import { profile } from "../core/profile.js";
import { link, refresh } from "../core/router.js";
import { measurements } from "../progress/measurements.js";
import { nutrientMeters } from "../progress/nutrients.js";
import { weighIn } from "../today/body.js";
import { loadUnit, setText, shownLoad } from "../training/loads.js";
import { chart } from "../ui/chart.js";
import { button, iconButton, segments, select } from "../ui/controls.js";
import { headline, ring } from "../ui/figures.js";
import { card, notice, pageHead } from "../ui/states.js";

const SPANS = [
  [28, "4 weeks"],
  [91, "3 months"],
];
let days = SPANS[0][0];

const column = (series, key, shown = (value) => value) =>
  series.map((point) => (point[key] === null ? null : shown(point[key])));

function inStones(kg) {
  const pounds = Math.round(kg * 2.20462);
  return profile.region === "uk" && `${Math.floor(pounds / 14)} st ${pounds % 14} lb`;
}

function weight({ date, series, trendWeightKg, kgAWeek }, dates) {
  const { name, shown, text } = unit("kg");
  const rate =
    kgAWeek !== null &&
    (shown(kgAWeek)
      ? `${kgAWeek < 0 ? "down" : "up"} ${text(Math.abs(kgAWeek))} a week`
      : "steady");
  const goal = profile.goalWeightKg && `goal ${text(profile.goalWeightKg)}`;
  const exact = (kg) => shown(kg * 10) / 10;
  return card(
    "Weight",
    button("Weigh in", () => weighIn(date), { icon: "scale", class: "chip" }),
    trendWeightKg &&
      headline(text(trendWeightKg), dotted("trend", inStones(trendWeightKg), rate, goal)),
    chart({
      dates,
      unit: name,
      tone: "plum",
      series: [
        { name: "Trend", kind: "line", values: column(series, "trendWeightKg", exact) },
        { name: "Weigh-ins", kind: "dots", values: column(series, "weightKg", shown) },
      ],
      empty: "Weigh in a few times a week to see your trend.",
    }),
  );
}

function daily(title, dates, values, target, name, tone, ...rest) {
  // Today is not over, so it would pull the average down.
  const known = values.slice(0, -1).filter((value) => value !== null);
  const mean =
    known.length > 0 &&
    headline(
      `${number(known.reduce((a, b) => a + b) / known.length)} ${name}`,
      `a day, over ${count(known.length, "logged day")}`,
    );
  const series = [{ name: "Logged", kind: "bars", values }];
  return card(
    title,
    null,
    mean,
    chart({
      dates,
      series,
      target,
      unit: name,
      tone,
      empty: "Nothing is logged for these days yet.",
    }),
    rest,
  );
}

function adherence(week) {
  const one = (name, done, of, tone) =>
    h("div", ring(done, of, tone, h("strong", of ? `${done}/${of}` : done)), h("small", name));
  return h(
    ".adherence",
    one("Planned meals eaten", week.mealsLogged, week.mealsPlanned, "protein"),
    week.daysOnTarget !== null &&
      one("Days on target", week.daysOnTarget, week.daysJudged, "energy"),
    one("Workouts done", week.workoutsDone, week.workoutsPlanned, "carbs"),
  );
}

function lifts(workouts, bests, dates) {
  const done = workouts.flatMap(({ date, exercises }) =>
    (exercises ?? []).map((one) => ({ ...one, date })),
  );
  const byId = [...groupBy(done, (one) => one.id)].sort(([, a], [, b]) => b.length - a.length);
  if (!byId.length)
    return card(
      "Lifts",
      null,
      h("p.no-data", "Tick off sets on Today, and your lifts are charted here."),
    );
  const area = h(".stack");
  function draw(id) {
    const sessions = new Map(byId).get(id);
    const loaded = sessions.some(({ sets }) => sets.some((set) => set.loadKg));
    const top = (date) => {
      const sets = sessions.filter((one) => one.date === date).flatMap((one) => one.sets);
      return sets.length
        ? Math.max(...sets.map((set) => (loaded ? shownLoad(set.loadKg ?? 0) : set.reps)))
        : null;
    };
    const best = bests.find((one) => one.exerciseId === id);
    const series = [
      { name: loaded ? "Heaviest set" : "Longest set", kind: "bars", values: dates.map(top) },
    ];
    return fill(
      area,
      best && headline(setText(best, best.unit), `your best, on ${shortDate(best.date)}`),
      chart({ dates, series, unit: loaded ? loadUnit() : "", tone: "carbs" }),
      h("a.no-print", { href: link("lift", id) }, "History and estimated maximum"),
    );
  }
  const options = byId.map(([id, [first]]) => [id, first.name]);
  const choice = select("exercise", options, null, {
    "aria-label": "Exercise",
    onchange: () => draw(choice.value),
  });
  return card("Lifts", choice, draw(choice.value));
}

export default async function progress() {
  const span = { from: addDays(today(), 1 - days), to: today() };
  const [all, workouts, readings] = await Promise.all([
    get("/progress", { days }),
    getAll("/log", { kind: "workout", ...span }),
    getAll("/log", { kind: "measurement", ...span }),
  ]);
  // Today is not over, so it counts only while it is all that there is.
  const hasWholeDays = all.series.slice(0, -1).some((point) => point.kcal !== null);
  const intakes = await get("/nutrients", { ...span, to: addDays(today(), hasWholeDays ? -1 : 0) });
  const { series, expenditure } = all;
  const { targets, water } = all.today;
  const dates = series.map((point) => point.date);
  const ml = unit("ml");
  function choose(length) {
    days = length;
    return refresh();
  }
  const used =
    expenditure.kcal &&
    h(
      "small",
      `You use about ${kcal(expenditure.kcal)} a day, ${expenditure.basis === "measured" ? "as measured" : "by formula"}. ${expenditure.reason}`,
    );
  return [
    pageHead(
      `Since ${shortDate(dates[0])}`,
      "Progress",
      segments("Period", SPANS, days, choose),
      iconButton("print", "Print", () => print()),
    ),
    h(
      ".charts",
      card("The last 7 days", null, adherence(all.adherence), notice(all.checkIn, "info", "coach")),
      !all.hideNumbers && [
        weight(all, dates),
        daily("Calories", dates, column(series, "kcal"), targets?.kcal, "kcal", "energy", used),
        daily("Protein", dates, column(series, "protein"), targets?.protein, "g", "protein"),
      ],
      intakes.days > 0 &&
        card(
          "Nutrients",
          h(
            "small",
            hasWholeDays ? `a day, over ${count(intakes.days, "logged day")}` : "so far today",
          ),
          nutrientMeters(intakes),
        ),
      lifts(workouts, all.personalBests, dates),
      daily(
        "Water",
        dates,
        column(series, "waterMl", ml.shown),
        water.targetMl && ml.shown(water.targetMl),
        ml.name,
        "water",
      ),
      measurements(readings, dates),
    ),
  ];
}
