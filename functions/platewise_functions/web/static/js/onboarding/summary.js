// @ts-check
// What onboarding stored, a line a field, each edited with its control from Settings.
import { fill, h } from "../core/dom.js";
import { capital } from "../core/format.js";
import { showsNumbers } from "../core/profile.js";
import { changesIn, save } from "../settings/saving.js";
import { SECTIONS } from "../settings/sections.js";
import { inWords } from "../settings/wording.js";
import { form, iconButton, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { referral } from "../ui/states.js";
import { toast } from "../ui/toast.js";

/** @typedef {Api<"SummaryLine"> & { first: string }} Line */

const BODY_FIGURES = ["weightKg", "goal", "goalWeightKg", "calorieTarget", "proteinTarget"];

/**
 * The editor that holds a field, and the name of its section.
 * @param {string} field @returns {Promise<{ section: string, editor: Editor }>}
 */
async function editorOf(field) {
  const mark = `[data-field="${CSS.escape(field)}"]`;
  for (const [section, { editors }] of Object.entries(SECTIONS)) {
    const all = /** @type {(Editor | Promise<Editor>)[]} */ (editors().flat().filter(Boolean));
    for (const editor of await Promise.all(all))
      if (editor.element.matches(mark) || editor.element.querySelector(mark))
        return { section, editor };
  }
  throw new Error("That can be changed in Settings.");
}

/**
 * `onMealsAffected` is called after an edit that the week's meals depend on.
 * @param {Api<"SummaryLine">[]} given @param {() => unknown} onMealsAffected
 */
export function summary(given, onMealsAffected) {
  const list = h("dl.summary");
  const lines = given.map((line) => ({ ...line, first: inWords(line.field) }));

  /** @param {Line} line */
  function row(line) {
    const { field, label, text, first } = line;
    // The coach's own words stand until the value changes, as targets do with a new weight.
    const now = inWords(field);
    const change = iconButton("edit", `Edit: ${label}`, () => edit(line));
    return h("div", h("dt", label), h("dd", now === first ? capital(text) : now), h("dd", change));
  }
  /** @param {Line} line */
  const shown = ({ field }) => showsNumbers() || !BODY_FIGURES.includes(field);
  const draw = () => fill(list, lines.filter(shown).map(row));

  /** @param {Line} line */
  async function edit({ field, label }) {
    const { section, editor } = await editorOf(field);
    async function store() {
      const changes = changesIn([editor]);
      if (!Object.keys(changes).length) return editing.close();
      const saved = await save(changes);
      if (!saved) return;
      editing.close();
      await editing.closed;
      draw();
      if (saved.referral) await sheet("Please read this", referral(saved.referral)).closed;
      try {
        if (section !== "training") await onMealsAffected();
        toast("Saved.");
      } catch (error) {
        toast(
          `Saved, but your week was not planned again. ${/** @type {Failure} */ (error).message}`,
          { problem: true },
        );
      }
    }
    const editing = sheet(
      label,
      form(".stack", store, editor.element, h(".row.end", submit("Save"))),
    );
  }

  return draw();
}
