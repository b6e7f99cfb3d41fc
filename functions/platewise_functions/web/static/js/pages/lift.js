// @ts-check
// One exercise: its bests, its estimated maximum, and each time that it was done.
import { get } from "../core/api.js";
import { shortDate } from "../core/dates.js";
import { h } from "../core/dom.js";
import { dotted } from "../core/format.js";
import { link } from "../core/router.js";
import { loadText, loadUnit, setText, shownLoad } from "../training/loads.js";
import { chart } from "../ui/chart.js";
import { button, linkButton } from "../ui/controls.js";
import { stat } from "../ui/figures.js";
import { card, empty, pageHead } from "../ui/states.js";

const FEATS = {
  heaviest: "Heaviest",
  least_help: "Least help",
  estimated_max: "Estimated 1RM",
  most_reps: "Longest set",
};
/** @type {Record<string, string>} */
const TYPES = { warmup: "warm-up", drop: "drop set", failure: "failure" };
/** @param {string} date */
const withYear = (date) => `${shortDate(date)} ${date.slice(0, 4)}`;

/** @param {string} id */
export default async function lift(id) {
  const path = `/training/history/${encodeURIComponent(id)}`;
  /** @type {Api<"History">} */
  const { name, unit, bests, estimatedMaxKg, items, nextCursor } = await get(path);
  const head = pageHead(
    "Exercise",
    name,
    linkButton("Training", link("training"), { icon: "back" }),
  );
  if (!items.length)
    return [head, empty("lift", "No sets yet", "Tick off sets on Today, and they appear here.")];

  /** @param {Api<"BestSet">} best */
  const feat = ({ kind, text, date }) =>
    kind === "estimated_max"
      ? stat(FEATS[kind], loadText(/** @type {number} */ (estimatedMaxKg)), `from ${text}`)
      : stat(FEATS[kind], text, withYear(date));
  /** @param {Api<"LoggedSet">} set */
  const done = (set) =>
    h(
      "small",
      dotted(setText(set, unit), TYPES[set.type ?? "work"], set.rpe && `RPE ${set.rpe}`, set.note),
    );
  /** @param {Api<"PastSession">} session */
  const row = ({ date, sets }) =>
    h(
      "li",
      h("a", { href: link("today", date) }, withYear(date)),
      h(".stack.tight", sets.map(done)),
    );
  const list = h("ul.figures", items.map(row));
  let cursor = nextCursor;
  /** @param {On<HTMLButtonElement>} event */
  async function earlier({ currentTarget }) {
    /** @type {Api<"History">} */
    const page = await get(path, { cursor });
    list.append(...page.items.map(row));
    cursor = page.nextCursor;
    if (!cursor) currentTarget.remove();
  }
  const rated = items.filter((one) => one.estimatedMaxKg).reverse();
  const values = rated.map((one) => shownLoad(/** @type {number} */ (one.estimatedMaxKg)));
  const series = [{ name: "Estimated one-repetition maximum", kind: "line", values }];
  return [
    head,
    h(
      ".stack",
      h(".card.feats", bests.map(feat)),
      rated.length > 1 &&
        card(
          "Strength",
          null,
          chart({ dates: rated.map((one) => one.date), series, unit: loadUnit(), tone: "carbs" }),
        ),
      card("Each time", null, list, cursor && h(".row", button("Earlier", earlier))),
    ),
  ];
}
