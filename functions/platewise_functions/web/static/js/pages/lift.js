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
const TYPES = { warmup: "warm-up", drop: "drop set", failure: "failure" };
const withYear = (date) => `${shortDate(date)} ${date.slice(0, 4)}`;

export default async function lift(id) {
  const path = `/training/history/${encodeURIComponent(id)}`;
  const { name, unit, bests, estimatedMaxKg, items, nextCursor } = await get(path);
  const head = pageHead(
    "Exercise",
    name,
    linkButton("Training", link("training"), { icon: "back" }),
  );
  if (!items.length)
    return [head, empty("lift", "No sets yet", "Tick off sets on Today, and they appear here.")];

  const feat = ({ kind, text, date }) =>
    kind === "estimated_max"
      ? stat(FEATS[kind], loadText(estimatedMaxKg), `from ${text}`)
      : stat(FEATS[kind], text, withYear(date));
  const done = (set) =>
    h("small", dotted(setText(set, unit), TYPES[set.type], set.rpe && `RPE ${set.rpe}`, set.note));
  const row = ({ date, sets }) =>
    h(
      "li",
      h("a", { href: link("today", date) }, withYear(date)),
      h(".stack.tight", sets.map(done)),
    );
  const list = h("ul.figures", items.map(row));
  let cursor = nextCursor;
  async function earlier({ currentTarget }) {
    const page = await get(path, { cursor });
    list.append(...page.items.map(row));
    cursor = page.nextCursor;
    if (!cursor) currentTarget.remove();
  }
  const rated = items.filter((one) => one.estimatedMaxKg).reverse();
  const values = rated.map((one) => shownLoad(one.estimatedMaxKg));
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
