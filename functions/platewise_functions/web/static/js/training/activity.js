// @ts-check
// The form for a sport, a class, a run or a walk.
import { h } from "../core/dom.js";
import { unit } from "../core/format.js";
import { log } from "../today/logging.js";
import { field, form, input, numberInput, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";

/** @param {string} date @param {string} name @param {number | string} minutes */
export function logActivity(date, name = "", minutes = "") {
  const far = unit("km");
  /** @param {FormValues} given */
  function save(given) {
    if (!(given.minutes || given.distance)) throw new Error("Give the minutes or the distance.");
    const distanceKm = given.distance ? far.stored(Number(given.distance)) : null;
    return log(
      {
        kind: "workout",
        date,
        name: given.name,
        minutes: Number(given.minutes) || null,
        distanceKm,
      },
      open,
    );
  }
  const open = sheet(
    "Log a sport, run or walk",
    form(
      ".stack",
      save,
      field("What was it?", input("name", { required: true, maxlength: 200, value: name })),
      h(
        ".fields",
        field("Minutes", numberInput("minutes", { step: 1, value: minutes })),
        field(`Distance (${far.name})`, numberInput("distance")),
      ),
      submit("Log it"),
    ),
    { kind: "small" },
  );
}
