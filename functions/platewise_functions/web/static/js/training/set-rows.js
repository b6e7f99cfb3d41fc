// @ts-check
// One exercise's sets. Each is a row, with last time's figures and what was done.
import { fill, h } from "../core/dom.js";
import { dotted } from "../core/format.js";
import { addSet, changeSet, removeSet } from "../core/sets.js";
import { recall, remember } from "../core/storage.js";
import { hasRolledOver, showNewDay } from "../today/logging.js";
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
import { confirmed, sheet } from "../ui/sheet.js";
import { loadUnit, platesText, setText, shownLoad, storedLoad } from "./loads.js";
import { startRest } from "./rest.js";

/**
 * @typedef {Partial<SetFigures> & { rows?: number }} Draft
 * @typedef {(changes: Partial<SetFigures>) => unknown} Save
 */

const TYPES = {
  work: "Working set",
  warmup: "Warm-up",
  drop: "Drop set",
  failure: "Failed or to failure",
};
const MOST_SETS = 30;
const FAR = 2; // times the last load, which is more likely a slip

/**
 * What is typed but not yet ticked, so that it outlasts a reload.
 * @param {string} date @param {string} key @param {Draft | Record<string, true> | null} [changes]
 * @returns {Draft}
 */
export function draft(date, key, changes) {
  const kept = recall("set-drafts");
  const all = kept?.date === date ? kept : { date };
  if (changes !== undefined)
    remember("set-drafts", { ...all, [key]: changes && { ...all[key], ...changes } });
  return { ...all[key], ...changes };
}

/**
 * A set has the row that it was ticked in, or else the first that is free.
 * @param {KnownSet[]} done
 */
function inRows(done) {
  /** @type {(KnownSet | undefined)[]} */
  const rows = [];
  for (const set of done) if (set.number) rows[set.number - 1] ??= set;
  const loose = done.filter((set) => !rows.includes(set));
  for (const set of loose) rows[[...rows, undefined].indexOf(undefined)] = set;
  return rows;
}

/** @param {string} title @param {SetFigures} set @param {Save} save */
function details(title, set, save) {
  /** @param {FormValues & Pick<SetFigures, "type">} given */
  function kept({ type, rpe, note }) {
    save({ type, rpe: rpe ? Number(rpe) : null, note: note.trim() || null });
    open.close();
  }
  const open = sheet(
    title,
    form(
      ".stack",
      kept,
      h(
        ".fields",
        field("Kind", select("type", Object.entries(TYPES), set.type)),
        field(
          "RPE (1 to 10)",
          numberInput("rpe", { min: 1, max: 10, step: 0.5, value: set.rpe ?? "" }),
        ),
      ),
      field("Note", input("note", { maxlength: 500, value: set.note ?? "" })),
      h("small", "Only working sets decide your next load."),
      submit("Save"),
    ),
    { kind: "small" },
  );
}

/**
 * @param {Api<"Prescribed">} exercise @param {string} date @param {KnownSet[]} done
 * @param {() => void} redraw
 */
export function setRows(exercise, date, done, redraw) {
  const { id, name, unit, lastSets, bar } = exercise;
  const rows = inRows(done);
  const warmUps = done.filter((set) => set.type === "warmup").length;
  const count = Math.max(exercise.sets + warmUps, rows.length, draft(date, id).rows ?? 0);
  const last = lastSets.filter((set) => set.type !== "warmup");
  const plates = h("small");

  /**
   * A set still to do is like the working set before it.
   * @param {number} n @returns {SetFigures}
   */
  function figures(n) {
    if (rows[n]) return rows[n];
    const { reps, loadKg } = done.findLast((set) => set.type === "work") ?? exercise;
    return { reps, loadKg, type: "work", ...draft(date, `${id}#${n}`) };
  }

  function drawPlates() {
    const next = Array.from({ length: count }, (_, n) => n).find((n) => !rows[n]);
    const kg = next !== undefined && figures(next).loadKg;
    fill(plates, bar && kg && platesText(bar, kg));
  }

  /** @param {unknown} _ @param {number} n */
  function row(_, n) {
    const [set, title] = [figures(n), `${name}, set ${n + 1}`];
    /** @type {Save} */
    const save = (changes) =>
      rows[n] ? changeSet(rows[n].id, changes) : draft(date, `${id}#${n}`, changes);
    /**
     * @param {string} what @param {number | string} value @param {Props} props
     * @param {(typed: string) => Partial<SetFigures>} read
     */
    function box(what, value, props, read) {
      /** @param {On} event */
      function keep({ target }) {
        if (target.checkValidity()) save(read(target.value));
        drawPlates();
      }
      const when = rows[n] ? "onchange" : "oninput";
      const key = `${title}, ${what}`;
      /** @param {On} event */
      const onfocus = ({ target }) => target.select();
      return numberInput(what, {
        value,
        "aria-label": key,
        "data-key": key,
        onfocus,
        [when]: keep,
        ...props,
      });
    }
    const load = box(
      loadUnit(),
      set.loadKg ? shownLoad(set.loadKg) : "",
      { max: shownLoad(600), placeholder: "–" },
      (typed) => ({ loadKg: storedLoad(typed) }),
    );
    const reps = box(
      unit,
      set.reps,
      { step: 1, max: 1000, required: true, inputmode: "numeric" },
      (typed) => ({ reps: Number(typed) }),
    );
    async function toggle() {
      if (!done.length && hasRolledOver(date)) return showNewDay();
      if (!(load.reportValidity() && reps.reportValidity())) return;
      const { type, rpe, note } = figures(n);
      const typed = { reps: Number(reps.value), loadKg: storedLoad(load.value), type, rpe, note };
      const isFar = !rows[n] && (typed.loadKg ?? 0) > FAR * (last[0]?.loadKg ?? Infinity) + 20;
      if (
        isFar &&
        !(await confirmed(
          "Is that right?",
          `${setText(typed, unit)} is far more than last time.`,
          "Log it",
        ))
      )
        return;
      draft(date, `${id}#${n}`, rows[n] ? typed : null);
      if (rows[n]) removeSet(rows[n].id);
      else {
        addSet({ ...typed, date, exerciseId: id, name, number: n + 1 });
        startRest(exercise.restSeconds);
      }
      redraw();
    }
    const more = () =>
      details(title, figures(n), (changes) => {
        save(changes);
        redraw();
      });
    const before =
      set.type !== "warmup" &&
      last[n - rows.slice(0, n).filter((one) => one?.type === "warmup").length];
    const remark = dotted(set.rpe && `RPE ${set.rpe}`, set.note);
    return h(
      ".set-row",
      { class: rows[n] && "done" },
      button(set.type === "work" ? String(n + 1) : set.type[0].toUpperCase(), more, {
        class: "chip",
        "aria-label": `${title}: kind, RPE and note`,
        "data-key": `${title} more`,
      }),
      h("small", before ? setText(before, unit) : "–"),
      load,
      reps,
      iconButton("check", title, toggle, { class: "set", "aria-pressed": Boolean(rows[n]) }),
      remark && h("small.remark", remark),
    );
  }

  function another() {
    draft(date, id, { rows: count + 1 });
    redraw();
  }
  drawPlates();
  const heads = ["Set", "Last time", loadUnit(), unit].map((text) => h("small", text));
  return [
    h(".set-row", { "aria-hidden": true }, heads),
    Array.from({ length: count }, row),
    h(
      ".row.spread",
      plates,
      count < MOST_SETS &&
        button("Add a set", another, { class: "chip", "data-key": `${id} another` }),
    ),
  ];
}
