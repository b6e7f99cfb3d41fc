// The day's workout, with any other exercise that was done on it.
import { get, post } from "../core/api.js";
import { weekday } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { clock, count, dotted } from "../core/format.js";
import { profile } from "../core/profile.js";
import { link, refresh } from "../core/router.js";
import { fetchSets, sets, setsOn } from "../core/sets.js";
import { recall, remember } from "../core/storage.js";
import { logActivity } from "../training/activity.js";
import { loadText } from "../training/loads.js";
import { pickExercise } from "../training/picker.js";
import { resumeRest } from "../training/rest.js";
import { draft, setRows } from "../training/set-rows.js";
import { button, linkButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { card, notice } from "../ui/states.js";

let opened = null;
let onTried = () => null;
sets.events.addEventListener("tried", () => onTried());

function swap({ id, name }, date) {
  async function replace(chosen) {
    await post("/training/swap", { exerciseId: id, replacementId: chosen.id, date });
    opened = chosen.id;
    await refresh();
  }
  const lead = "From this workout on. The sets that you have done stay.";
  pickExercise(`Instead of ${name}`, { like: id, suitable: true }, replace, lead);
}

function dose({ sets: planned, reps, unit, perSide, loadKg, loadPerHand }) {
  return dotted(
    `${planned} × ${reps}${unit === "seconds" ? " s" : ""}${perSide ? " a side" : ""}`,
    loadKg && `${loadText(loadKg)}${loadPerHand ? " a hand" : ""}`,
  );
}

function session(date, planned, extra) {
  const [list, waiting] = [h(".lifts"), h("small", { role: "status" })];
  const signature = () => JSON.stringify(setsOn(date).map(({ id }) => id));
  let drawn;

  function lift(exercise) {
    const done = setsOn(date).filter((set) => set.exerciseId === exercise.id);
    const worked = done.filter((set) => set.type !== "warmup").length;
    function ontoggle({ target }) {
      if (target.open) opened = exercise.id;
    }
    return h(
      "details.lift",
      { name: "lift", open: opened === exercise.id, ontoggle },
      h(
        "summary",
        h("div", h("b", exercise.name), h("small", dose(exercise))),
        h("span.tally", { class: worked >= exercise.sets && "full" }, `${worked}/${exercise.sets}`),
        icon("forward"),
      ),
      setRows(exercise, date, done, draw),
      h("small", `${exercise.cue} ${exercise.reason}`),
      h(
        ".chips",
        planned.includes(exercise) &&
          button("Swap", () => swap(exercise, date), { class: "chip", icon: "swap" }),
        linkButton("History", link("lift", exercise.id), { class: "chip", icon: "progress" }),
      ),
    );
  }

  function draw() {
    drawn = signature();
    fill(list, [...planned, ...extra].map(lift));
  }
  // Drawn again only if a set was refused, so that typing is never cut off.
  onTried = () => {
    const unsent = sets.unsent().length;
    fill(
      waiting,
      unsent > 0 && `${count(unsent, "change")} saved here, to send when there is a signal.`,
    );
    if (drawn !== signature()) draw();
  };
  const all = [...planned, ...extra];
  const isLeft = (one) => setsOn(date).filter((set) => set.exerciseId === one.id).length < one.sets;
  if (!all.some(({ id }) => id === opened)) opened = all.find(isLeft)?.id;
  draw();
  resumeRest();
  return [list, waiting];
}

async function restDay(date) {
  const { workouts, notes } = await get("/training/week", { at: date });
  if (notes.some(({ code }) => code === "no_programme"))
    return h("p.muted", "Log whatever you do.");
  const next = workouts.find((one) => one.date > date);
  if (!workouts.length) {
    return [
      h(
        "p.muted",
        "Choose your workout days, and get a programme for the equipment that you have.",
      ),
      h(".row", linkButton("Choose days", link("settings", "training"), { icon: "lift" })),
    ];
  }
  async function bringForward() {
    await post("/training/move", { date: next.date, to: date });
    await refresh();
  }
  const text = next
    ? `A rest day. Next: ${next.name.toLowerCase()} on ${weekday(next.date)}.`
    : "There are no more workouts this week.";
  return [
    h("p.muted", text),
    next && h(".row", button("Do it on this day", bringForward, { icon: "lift" })),
  ];
}

function drawnCard({ date, workout, extra }, ...rest) {
  const bout = (when, one) =>
    workout?.exercises.length > 0 &&
    one.minutes > 0 &&
    h("p.muted", h("b", when), ` ${one.name}, ${one.minutes} min.`);
  async function add({ id }) {
    draft(date, "added", { [id]: true });
    opened = id;
    await refresh();
  }
  async function otherKit() {
    await post("/training/kit", { dates: [date], equipment: workout.otherKit ? null : [] });
    await refresh();
  }
  const sport = workout?.focus === "sport" ? [workout.name, workout.minutes] : [];
  const title = !workout
    ? "Training"
    : workout.exercises.length && workout.focus !== "own"
      ? `${workout.name} workout`
      : workout.name;
  return card(
    title,
    workout &&
      h(
        "small",
        dotted(clock(workout.time), `${workout.minutes} min`, workout.deload && "easy week"),
      ),
    rest,
    bout("Warm up:", workout?.warmUp),
    session(date, workout?.exercises ?? [], extra),
    bout("Finish:", workout?.cardio),
    workout?.effort && h("small", workout.effort),
    h(
      ".chips",
      button("Add an exercise", () => pickExercise("Add an exercise", {}, add), {
        class: "chip",
        icon: "plus",
      }),
      button(sport.length ? "Log it" : "Sport, run or walk", () => logActivity(date, ...sport), {
        class: "chip",
        icon: "plus",
      }),
      workout?.exercises.length > 0 &&
        (workout.otherKit || profile.equipment.length > 0) &&
        button(workout.otherKit ? "Usual equipment" : "No equipment today", otherKit, {
          class: "chip",
          icon: "swap",
        }),
      linkButton("Your training week", link("training"), { class: "chip", icon: "lift" }),
    ),
  );
}

export async function workoutCard({ date, workout }) {
  const [rest] = await Promise.all([!workout && restDay(date), fetchSets(date)]);
  const ids = new Set([
    ...setsOn(date).map((set) => set.exerciseId),
    ...Object.keys(draft(date, "added")),
  ]);
  for (const { id } of workout?.exercises ?? []) ids.delete(id);
  const extra = await Promise.all(
    [...ids].map((id) => get(`/training/next/${encodeURIComponent(id)}`, { date })),
  );
  return drawnCard(remember("workout", { date, workout, extra }), rest);
}

/** For a gym with no signal: the workout as this device last saw it. */
export function keptWorkout(date) {
  const kept = recall("workout");
  const text = "There is no signal. Your sets are kept here, and sent later.";
  return kept?.date === date && drawnCard(kept, notice(text, "info", "offline"));
}
