// @ts-check
// A label's allergens. None must be said, so that it is not just forgotten.
import { ALLERGENS } from "../core/choices.js";
import { h } from "../core/dom.js";
import { label } from "../core/format.js";
import { pills } from "./controls.js";

export function allergenChoices() {
  const options = [...ALLERGENS.map((id) => [id, label(id)]), ["", "None of these"]];
  return h(
    "fieldset",
    h("legend", "Allergens, including “may contain”"),
    pills("allergens", options),
  );
}

/** @param {HTMLFormElement} form */
export function allergensIn(form) {
  const ticked = new FormData(form).getAll("allergens");
  if (!ticked.length) throw new Error("Tick the label's allergens, or “None of these”.");
  return ticked.filter(Boolean);
}
