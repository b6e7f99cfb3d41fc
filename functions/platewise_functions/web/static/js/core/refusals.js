// @ts-check
// The API words its refusals for programs: with field names, routes and metric figures.
import { recall } from "./storage.js";

/** @type {Record<string, [number, string]>} */
const IN_US_UNITS = {
  Kg: [2.2046226, "lb"],
  Cm: [1 / 2.54, "in"],
  Ml: [1 / 29.57353, "fl oz"],
  Km: [1 / 1.609344, "miles"],
};
const COMPARISONS = {
  "greater than or equal to": "at least",
  "less than or equal to": "at most",
  "greater than": "over",
  "less than": "under",
};
const MEASURED = /\b(\w*(?:Kg|Cm|Ml|Km)|ml)(: must be [a-z ]+ | )(\d+(?:\.\d+)?)/g;

/** @param {string} _ @param {string} field @param {string} between @param {string} figure */
function withItsUnit(_, field, between, figure) {
  const metric = field === "ml" ? "Ml" : field.slice(-2);
  const [factor, name] =
    recall("profile")?.units === "us" ? IN_US_UNITS[metric] : [1, metric.toLowerCase()];
  return `${field === "ml" ? "amount" : field}${between}${Number((Number(figure) * factor).toFixed(1))} ${name}`;
}

/** @param {string} field */
const inWords = (field) =>
  field
    .replace(/(?:Kg|Cm|Ml|Km|Id)$/, "")
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replaceAll("_", " ");

/** @param {string} detail @param {(field: string) => string | null | undefined} [titleOf] */
export function forAPerson(detail, titleOf = () => null) {
  let text = detail
    .replace(/,? or [A-Z]+ \/api\/v1[^ ]*(?=\.)/g, "")
    .replace(/[^.]*(?:\/api\/v1|: true\b)[^.]*\./g, "");
  for (const [theirs, ours] of Object.entries(COMPARISONS))
    text = text.replaceAll(`be ${theirs}`, `be ${ours}`);
  text = text
    .replace(
      /\b(?:[a-z]\w*\.(?:\d+\.)?)+([a-z]\w*)(?:\.\d+)?(?=:| is required)|\b([a-z]\w*)\.\d+(?=:)/g,
      "$1$2",
    )
    .replace(MEASURED, withItsUnit)
    .replace(
      /\b[a-z]+(?:[A-Z][a-z]+|_[a-z]+)+\b|^[a-z]+(?=:)/g,
      (field) => titleOf(field) ?? inWords(field),
    )
    .replaceAll(": must ", " must ")
    .replaceAll("`", "")
    .trim();
  return text.replace(/(^|\. )[a-z]/g, (start) => start.toUpperCase()) || "That could not be done.";
}
