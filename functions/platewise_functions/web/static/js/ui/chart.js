// A chart over dates, drawn at its real size so that its text is never scaled.
import { shortDate } from "../core/dates.js";
import { fill, h, svg } from "../core/dom.js";
import { number } from "../core/format.js";

const HEIGHT = 200;
const EDGE = { left: 42, right: 8, top: 12, bottom: 24 };

function ticksFor(values, fromZero) {
  const [low, high] = [fromZero ? 0 : Math.min(...values), Math.max(...values)];
  const rough = Math.max(high - low, 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}

function drawing({ dates, series, target, unit }, width) {
  const values = [...series.flatMap((one) => one.values), target].filter(Number.isFinite);
  const ticks = ticksFor(
    values,
    series.some((one) => one.kind === "bars"),
  );
  const [floor, right] = [HEIGHT - EDGE.bottom, width - EDGE.right];
  const slot = (right - EDGE.left) / dates.length;
  const x = (n) => EDGE.left + (n + 0.5) * slot;
  const y = (value) =>
    floor - ((value - ticks[0]) / (ticks.at(-1) - ticks[0])) * (floor - EDGE.top);
  const rule = (spec, value) => svg(spec, { x1: EDGE.left, x2: right, y1: y(value), y2: y(value) });

  function marks({ kind, values }) {
    const known = [...values.entries()].filter(([, value]) => value !== null);
    const tip = (n, value) => svg("title", `${shortDate(dates[n])}: ${number(value, 1)} ${unit}`);
    if (kind === "dots")
      return known.map(([n, value]) =>
        svg("circle", { cx: x(n), cy: y(value), r: slot > 6 ? 3.5 : 2 }, tip(n, value)),
      );
    if (kind === "bars") {
      const wide = Math.min(slot * 0.66, 22);
      return known.map(([n, value]) =>
        svg(
          "rect",
          {
            x: x(n) - wide / 2,
            y: y(value),
            width: wide,
            height: floor - y(value),
            rx: Math.min(3, wide / 2),
          },
          tip(n, value),
        ),
      );
    }
    if (!known.length) return null;
    const d = `M${known.map(([n, value]) => [x(n), y(value)]).join("L")}`;
    return [svg("path.area", { d: `${d}V${floor}H${x(known[0][0])}z` }), svg("path.line", { d })];
  }

  const every = Math.ceil(dates.length / (width > 480 ? 4 : 3));
  const dated = (date, n) =>
    n % every === 0 && svg("text", { x: x(n) - slot / 2, y: HEIGHT - 5 }, shortDate(date));
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, "aria-hidden": true },
    ticks.map((tick) => [
      rule("line.grid", tick),
      svg("text", { x: EDGE.left - 8, y: y(tick) + 4, "text-anchor": "end" }, number(tick, 1)),
    ]),
    dates.map(dated),
    series.map(marks),
    Number.isFinite(target) && rule("line.target", target),
  );
}

/** The same figures, for a screen reader. */
function table({ dates, series, unit }) {
  const cell = (value) => h("td", value === null ? "none" : `${number(value, 1)} ${unit}`);
  const row = (date, n) =>
    series.some((one) => one.values[n] !== null) &&
    h(
      "tr",
      h("th", { scope: "row" }, shortDate(date)),
      series.map((one) => cell(one.values[n])),
    );
  return h(
    ".visually-hidden",
    h(
      "table",
      h(
        "tr",
        h("th", "Date"),
        series.map((one) => h("th", one.name)),
      ),
      dates.map(row),
    ),
  );
}

/** Each of `series` has a `name`, a `kind` (bars, dots or line) and a value or null for each date. */
export function chart(spec) {
  if (spec.series.every((one) => one.values.every((value) => value === null)))
    return h("p.no-data", spec.empty);
  const canvas = h(".canvas");
  new ResizeObserver(
    ([{ contentRect }]) => contentRect.width && fill(canvas, drawing(spec, contentRect.width)),
  ).observe(canvas);
  const key = [...spec.series, Number.isFinite(spec.target) && { kind: "target", name: "Target" }];
  return h(
    `.chart.${spec.tone}`,
    canvas,
    h(
      ".legend",
      key.map((one) => one && h(`small.${one.kind}`, one.name)),
    ),
    table(spec),
  );
}
