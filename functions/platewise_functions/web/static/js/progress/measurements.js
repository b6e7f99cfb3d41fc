// @ts-check
// A chart for each kind of measurement that has been taken.
import { shortDate } from "../core/dates.js";
import { groupBy, h } from "../core/dom.js";
import { isShown, MEASURES, measure } from "../today/body.js";
import { chart } from "../ui/chart.js";
import { button } from "../ui/controls.js";
import { headline } from "../ui/figures.js";
import { card } from "../ui/states.js";

// In each measure's other unit.
/** @type {Record<string, number>} */
const SIZE = { in: 2.54, "mmol/L": 18.016 };

/** @param {Measurement} entry */
const line = ({ date, value, unit }) => h("li", `${shortDate(date)}: ${value} ${unit}`);

/**
 * In the unit of the latest reading. A day with several charts its last.
 * @param {[Measure, Measurement[]]} taken @param {string[]} dates
 */
function one([id, entries], dates) {
  const last = /** @type {Measurement} */ (entries.at(-1));
  const byDate = new Map(entries.map((entry) => [entry.date, entry]));
  /** @type {(n: number) => (date: string) => number | null} */
  const part = (n) => (date) => {
    const entry = byDate.get(date);
    if (!entry) return null;
    return (
      (Number(String(entry.value).split("/")[n]) * (SIZE[entry.unit] ?? 1)) / (SIZE[last.unit] ?? 1)
    );
  };
  const names = id === "blood_pressure" ? ["Systolic", "Diastolic"] : ["Readings"];
  const series = names.map((name, n) => ({ name, kind: "dots", values: dates.map(part(n)) }));
  return card(
    MEASURES[id].name,
    null,
    headline(`${last.value} ${last.unit}`, `on ${shortDate(last.date)}`),
    chart({ dates, series, unit: last.unit, tone: "plum" }),
    entries.length > byDate.size &&
      h("details", h("summary", "Every reading"), h("ul.reasons", entries.map(line))),
  );
}

/** @param {Measurement[]} entries @param {string[]} dates */
export function measurements(entries, dates) {
  const oldestFirst = entries.toSorted((a, b) =>
    (a.date + a.loggedAt).localeCompare(b.date + b.loggedAt),
  );
  const taken = [
    ...groupBy(oldestFirst, (/** @type {Measurement} */ entry) => entry.measure),
  ].filter(([id]) => isShown(id));
  const add = button("Add a measurement", () => measure(/** @type {string} */ (dates.at(-1))), {
    icon: "plus",
  });
  return [taken.map((pair) => one(pair, dates)), h(".row.no-print.add-measurement", add)];
}
