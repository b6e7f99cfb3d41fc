// @ts-check
// Nutrients a day against their reference intakes, and how much of each figure is known.
import { h } from "../core/dom.js";
import { label, number } from "../core/format.js";
import { meter } from "../ui/figures.js";

const WELL_KNOWN = 0.8;

/** @param {string} id */
const nameOf = (id) =>
  label(id.replace(/[A-Z]/, "_$&")).replace(/ [a-z](12)?$/, (/** @type {string} */ end) =>
    end.toUpperCase(),
  );

/** @param {Api<"Intake">} intake */
function row({ nutrient, unit, perDay, reference, coverage }) {
  const name = nameOf(nutrient);
  if (perDay === null) return meter(name, h("small", "unknown"), 0, reference, "water");
  const partly = coverage < WELL_KNOWN;
  const against = reference ? ` / ${number(reference, 1)}` : "";
  return meter(
    [
      name,
      nutrient === "sodium" && " limit",
      partly && h("small", ` ${number(100 * coverage)}% known`),
    ],
    [partly && "≥ ", number(perDay, perDay < 20 ? 1 : 0), h("small", `${against} ${unit}`)],
    perDay,
    reference,
    nutrient === "sodium" && perDay > (reference ?? 0) ? "energy" : "water",
  );
}

/** @param {Api<"Intakes">} intakes */
export const nutrientMeters = ({ items }) => h(".nutrients", items.map(row));
