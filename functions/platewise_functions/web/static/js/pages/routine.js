// @ts-check
// Building a routine: for each weekday, a rest, a sport or a list of exercises.
import { get, put, remove } from "../core/api.js";
import { addDays, today, WEEKDAYS, weekday } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { capital } from "../core/format.js";
import { loadProfile } from "../core/profile.js";
import { go, link } from "../core/router.js";
import { forget, recall, remember } from "../core/storage.js";
import { loadUnit, storedLoad } from "../training/loads.js";
import { pickExercise } from "../training/picker.js";
import {
  button,
  field,
  form,
  iconButton,
  input,
  numberInput,
  select,
  submit,
} from "../ui/controls.js";
import { confirmed } from "../ui/sheet.js";
import { card, notice, pageHead } from "../ui/states.js";
import { toast } from "../ui/toast.js";

/**
 * An exercise and a day, as they are typed.
 * @typedef {Pick<Api<"RoutineExercise">, "id" | "name">
 *   & { sets: number | string, repRange: string, load?: string }} Lift
 * @typedef {{ weekday: string, kind: keyof typeof KINDS, name: string, exercises: Lift[],
 *   minutes: number | string, time: string, untouched?: boolean }} Day
 */

const KINDS = { rest: "Rest", lifts: "My exercises", sport: "Sport or class" };
/** @param {Api<"RoutineExercise">} exercise @returns {Lift} */
const asTyped = ({ id, name, sets, repRange }) => ({
  id,
  name,
  sets,
  repRange: [...new Set(repRange)].join("-"),
});

/**
 * It starts from the programme, so that a small change is a small job.
 * @param {Api<"Routine">} routine @returns {Promise<Day[]>}
 */
async function startingWeek(routine) {
  /** @type {Api<"TrainingWeek">} */
  const { workouts } = await get("/training/week", { at: addDays(today(), 7) });
  const planned = workouts.map((one) => ({
    ...one,
    weekday: weekday(one.date).toLowerCase(),
    planned: true,
  }));
  return WEEKDAYS.map((name) => {
    /** @type {(Omit<Api<"RoutineDay">, "weekday"> & { planned?: boolean }) | undefined} */
    const day = [...routine.days, ...planned].find((one) => one.weekday === name);
    const exercises = day?.exercises.map(asTyped) ?? [];
    const kind = exercises.length ? "lifts" : day ? "sport" : "rest";
    /** @type {Pick<Api<"RoutineDay">, "minutes" | "time">} */
    const own = day && !day.planned ? day : {};
    return {
      weekday: name,
      kind,
      name: day?.name ?? "",
      exercises,
      minutes: own.minutes ?? "",
      time: own.time ?? "",
      untouched: day?.planned,
    };
  });
}

/** @param {Day[]} week */
function asRequest(week) {
  // Sports alone leave the programme in place.
  const keepsProgramme = week.every((day) => day.kind !== "lifts" || day.untouched);
  const days = week
    .filter((day) => day.kind === "sport" || (day.kind === "lifts" && !keepsProgramme))
    .map(({ weekday: name, kind, exercises, minutes, time, ...day }) => {
      if (kind === "lifts" && !exercises.length)
        throw new Error(`${capital(name)} has no exercises.`);
      const lifts = exercises.map(({ load, ...one }) => ({
        ...one,
        loadKg: storedLoad(load ?? 0),
        sets: Number(one.sets),
        repRange: one.repRange.trim() || null,
      }));
      const sport = { minutes: Number(minutes) || null, time: time || null };
      return {
        weekday: name,
        name: day.name.trim() || null,
        ...(kind === "lifts" ? { exercises: lifts } : sport),
      };
    });
  return { days };
}

/** @param {Day} day @param {() => void} changed */
function dayCard(day, changed) {
  const [body, title] = [h(".stack"), capital(day.weekday)];
  /** @param {() => unknown} act */
  function change(act) {
    act();
    day.untouched = false;
    changed();
  }
  /** @template {Day | Lift} T @param {T} holder @param {keyof T} name */
  const bound = (holder, name) => ({
    value: holder[name] ?? "",
    /** @param {On} event */
    oninput: ({ target }) => change(() => Object.assign(holder, { [name]: target.value })),
  });
  /** @type {<T>(act: (given: T) => unknown) => (given: T) => void} */
  const redrawn = (act) => (given) => {
    change(() => act(given));
    draw();
  };
  /** @param {Lift} one @param {number} n */
  function row(one, n) {
    const raise = () => day.exercises.splice(n - 1, 0, ...day.exercises.splice(n, 1));
    const reps = {
      placeholder: "8-12",
      title: "A figure, or a range such as 8-12",
      pattern: "\\s*\\d+(\\D{1,4}\\d+)?\\s*",
      "aria-label": `${one.name}, repetitions`,
    };
    return h(
      ".routine-row",
      h("b", one.name),
      numberInput("sets", {
        ...bound(one, "sets"),
        required: true,
        min: 1,
        max: 20,
        step: 1,
        "aria-label": `${one.name}, sets`,
      }),
      h("span", "×"),
      input("reps", { ...bound(one, "repRange"), ...reps }),
      numberInput("load", {
        ...bound(one, "load"),
        placeholder: loadUnit(),
        "aria-label": `${one.name}, load to go on from`,
      }),
      iconButton("back", `Move ${one.name} up`, redrawn(raise), { class: "up", disabled: n === 0 }),
      iconButton(
        "bin",
        `Remove ${one.name}`,
        redrawn(() => day.exercises.splice(n, 1)),
      ),
    );
  }
  /** @type {(exercise: Api<"Exercise">) => void} */
  const add = redrawn(({ id, name }) => day.exercises.push({ id, name, sets: 3, repRange: "" }));
  function draw() {
    const named = field(
      day.kind === "sport" ? "What is it?" : "Name",
      input("name", { ...bound(day, "name"), maxlength: 120, required: day.kind === "sport" }),
    );
    /** @type {Partial<Record<Day["kind"], () => Child>>} */
    const parts = {
      lifts: () => [
        named,
        day.exercises.map(row),
        h(
          ".row",
          button("Add an exercise", () => pickExercise(`Add to ${title}`, {}, add), {
            class: "chip",
            icon: "plus",
          }),
        ),
      ],
      sport: () =>
        h(
          ".fields",
          named,
          field("Minutes", numberInput("minutes", { ...bound(day, "minutes"), min: 5, step: 1 })),
          field("Time", input("time", { ...bound(day, "time"), type: "time" })),
        ),
    };
    return fill(body, parts[day.kind]?.());
  }
  /** @type {(event: On<HTMLSelectElement>) => void} */
  const onchange = redrawn(({ target }) => Object.assign(day, { kind: target.value, name: "" }));
  return card(
    title,
    select("kind", Object.entries(KINDS), day.kind, { "aria-label": title, onchange }),
    draw(),
  );
}

export default async function routinePage() {
  /** @type {Api<"Routine">} */
  const routine = await get("/training/routine");
  /** @type {Day[] | null} */
  const unsaved = recall("routine");
  const week = unsaved ?? (await startingWeek(routine));
  /** @param {string} text */
  async function leave(text) {
    forget("routine");
    await loadProfile();
    go("training");
    toast(text);
  }
  async function save() {
    await put("/training/routine", asRequest(week));
    await leave("Saved.");
  }
  async function drop() {
    if (
      !(await confirmed(
        "Go back to the programme?",
        "Your routine is deleted. What you logged stays.",
        "Go back",
      ))
    )
      return;
    await remove("/training/routine");
    await leave("You are back on the programme.");
  }
  return [
    pageHead("Training", "Your routine"),
    form(
      ".stack.routine",
      save,
      unsaved && notice("These are changes that you have not saved yet."),
      h(
        "p.muted",
        "Give sets and repetitions, such as 8-12. Loads follow what you log, unless you type one. ",
        h("a", { href: link("training") }, "Back to Training"),
        ".",
      ),
      week.map((day) => dayCard(day, () => remember("routine", week))),
      h(
        ".row.end",
        routine.days.length > 0 && button("Use the programme instead", drop),
        button("Cancel", () => leave("Nothing was changed.")),
        submit("Save"),
      ),
    ),
  ];
}
