// The day's workout. Its sets are one log entry, which each tap rewrites.
import { get, patch, post, remove } from "../core/api.js";
import { weekday } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { dotted, unit } from "../core/format.js";
import { link, refresh } from "../core/router.js";
import {
  button,
  field,
  form,
  guarded,
  iconButton,
  linkButton,
  numberInput,
  submit,
} from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { sheet } from "../ui/sheet.js";
import { card } from "../ui/states.js";
import { hasRolledOver, showNewDay } from "./logging.js";

// Repetitions and loads that the person has chosen for the sets still to do, by date and exercise.
const adjusted = new Map();

function adjust(exercise, date, next, redraw) {
  const { name, shown, stored } = unit("kg");
  function save({ reps, load }) {
    adjusted.set(date + exercise.id, {
      reps: Number(reps),
      loadKg: load ? stored(Number(load)) : null,
    });
    open.close();
    redraw();
  }
  async function swap() {
    await post("/training/swap", { exerciseId: exercise.id, date });
    open.close();
    await refresh();
  }
  const open = sheet(exercise.name, [
    h("p", exercise.cue),
    h("p.muted", `${exercise.reason} Rest ${exercise.restSeconds} s between sets.`),
    form(
      ".stack",
      save,
      h(
        ".fields",
        field(
          exercise.unit === "reps" ? "Repetitions" : "Seconds",
          numberInput("reps", { required: true, step: 1, min: 1, value: next.reps }),
        ),
        field(
          `Load (${name})`,
          numberInput("load", { value: next.loadKg ? shown(next.loadKg) : "" }),
        ),
      ),
      h(
        ".row.end",
        button("Another exercise", swap, { icon: "swap" }),
        submit("Use for the next set"),
      ),
    ),
  ]);
}

function session({ date, workout, entries }) {
  let entry = entries.find((one) => one.kind === "workout" && one.exercises?.length);
  let queue = Promise.resolve();
  const list = h("ul.exercises");
  const setsOf = (id) => entry?.exercises.find((one) => one.id === id)?.sets ?? [];

  async function write(id, change) {
    const others = entry?.exercises.filter((one) => one.id !== id) ?? [];
    const exercises = [...others, { id, sets: change(setsOf(id)) }].filter(
      (one) => one.sets.length,
    );
    if (!entry)
      entry = await post("/log", { kind: "workout", date, name: workout.name, exercises });
    else if (exercises.length) entry = await patch(`/log/${entry.id}`, { exercises });
    else entry = await remove(`/log/${entry.id}`);
  }

  /** Taps are written one after another, since each builds on the entry that the last one left. */
  async function tap(id, change) {
    if (!entry && hasRolledOver(date)) return showNewDay();
    const mine = queue.then(() => write(id, change));
    queue = mine.catch(() => null);
    await mine;
    draw();
  }

  function row(exercise) {
    const { id, name, sets, perSide, loadPerHand } = exercise;
    const next = adjusted.get(date + id) ?? { reps: exercise.reps, loadKg: exercise.loadKg };
    const done = setsOf(id);
    function setButton(_, n) {
      const change = done[n] ? (now) => now.filter((_, at) => at !== n) : (now) => [...now, next];
      const props = {
        type: "button",
        "aria-pressed": Boolean(done[n]),
        "aria-label": `${name}, set ${n + 1}`,
        "data-key": `${id}-${n}`,
      };
      return h(
        "button.set",
        { ...props, onclick: guarded(() => tap(id, change)) },
        done[n] ? icon("check") : n + 1,
      );
    }
    const dose = `${sets} × ${next.reps}${exercise.unit === "seconds" ? " s" : ""}${perSide ? " a side" : ""}`;
    const load = next.loadKg && `${unit("kg").text(next.loadKg)}${loadPerHand ? " a hand" : ""}`;
    return h(
      "li",
      h("div", h("b", name), h("small", dotted(dose, load))),
      iconButton("edit", `Adjust ${name}`, () => adjust(exercise, date, next, draw)),
      h(".sets", Array.from({ length: Math.max(sets, done.length) }, setButton)),
    );
  }

  const draw = () => fill(list, workout.exercises.map(row));
  return draw();
}

async function restDay(date) {
  const { workouts } = await get("/training/week", { at: date });
  const next = workouts.find((one) => one.date > date);
  if (!workouts.length) {
    return card(
      "Training",
      null,
      h(
        "p.muted",
        "Choose your workout days, and get a programme for the equipment that you have.",
      ),
      h(".row", linkButton("Choose days", link("settings", "training"), { icon: "lift" })),
    );
  }
  async function bringForward() {
    await post("/training/move", { date: next.date, to: date });
    await refresh();
  }
  const text = next
    ? `Next: ${next.name.toLowerCase()} on ${weekday(next.date)}.`
    : "There are no more workouts this week.";
  return card(
    "Rest day",
    null,
    h("p.muted", text),
    next && h(".row", button("Do it on this day", bringForward, { icon: "lift" })),
  );
}

export function workoutCard(day) {
  if (!day.workout) return restDay(day.date);
  const { name, time, minutes, effort, warmUp, cardio, deload } = day.workout;
  const bout = (when, one) =>
    one.minutes > 0 && h("p.muted", h("b", when), ` ${one.name}, ${one.minutes} min.`);
  return card(
    `${name} workout`,
    h("small", dotted(time, `${minutes} min`, deload && "easy week")),
    bout("Warm up:", warmUp),
    session(day),
    bout("Finish:", cardio),
    h("small", effort),
  );
}
