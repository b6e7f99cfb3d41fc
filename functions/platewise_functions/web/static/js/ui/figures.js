// An amount against its target. Each is decoration beside the same figures in words.
import { h, svg } from "../core/dom.js";

const share = (value, target) => Math.min(100, target ? (100 * value) / target : 0);

export function ring(value, target, tone, ...centre) {
  const circle = { cx: 20, cy: 20, r: 17.5, pathLength: 100 };
  const arc =
    value > 0 &&
    svg("circle.arc", { ...circle, "stroke-dasharray": `${share(value, target)} 100` });
  return h(
    `span.ring.${tone}`,
    svg("svg", { viewBox: "0 0 40 40", "aria-hidden": true }, svg("circle", circle), arc),
    h("span", centre),
  );
}

export function bar(value, target, tone) {
  return h(`span.bar.${tone}`, h("i", { "--share": `${share(value, target)}%` }));
}

export function meter(name, figures, value, target, tone) {
  return h(".meter", h("span", name), h("b", figures), bar(value, target, tone));
}

export function stat(name, figure, detail, ...rest) {
  return h(
    ".stat",
    h("span.eyebrow", name),
    h("strong", figure),
    detail && h("small", detail),
    rest,
  );
}

export const headline = (figure, detail) =>
  h("p.headline", h("strong", figure), h("small", detail));
