// Lines from each cooked meal to its leftovers, run through the gaps between the cards.
import { fill, svg } from "../core/dom.js";

const CORNER = 6;

function rounded(points) {
  const toward = ([x, y], [toX, toY]) => {
    const length = Math.hypot(toX - x, toY - y) || 1;
    const part = Math.min(CORNER, length / 2) / length;
    return [x + (toX - x) * part, y + (toY - y) * part];
  };
  const corners = points
    .slice(1, -1)
    .map((at, n) => `L${toward(at, points[n])}Q${at} ${toward(at, points[n + 2])}`);
  return `M${points[0]}${corners.join("")}L${points.at(-1)}`;
}

function route(from, to, gap, lane) {
  const [start, end] = [
    [from.right, from.bottom - 21 + 2 * lane],
    [to.left, to.bottom - 21 + 2 * lane],
  ];
  const middle = gap / 2 + lane;
  if (to.left < from.right)
    return [
      start,
      [from.right + middle, start[1]],
      [from.right + middle, end[1]],
      [to.right, end[1]],
    ];
  const out = from.right + middle;
  if (to.left - from.right < 2 * gap) return [start, [out, start[1]], [out, end[1]], end];
  const [under, back] = [to.bottom + middle, to.left - middle];
  return [start, [out, start[1]], [out, under], [back, under], [back, end[1]], end];
}

export function drawLinks(board) {
  const layer = svg("svg.links", { "aria-hidden": true });
  function draw() {
    const origin = board.getBoundingClientRect();
    const gap = Number.parseFloat(getComputedStyle(board).columnGap);
    const box = (card) => {
      const { left, right, bottom } = card.getBoundingClientRect();
      return { left: left - origin.left, right: right - origin.left, bottom: bottom - origin.top };
    };
    const lines = [...board.querySelectorAll("[data-from]")].map((card) => {
      const source = board.querySelector(`[data-meal="${CSS.escape(card.dataset.from)}"]`);
      if (!source) return null;
      const pot = Number(card.dataset.pot);
      const points = route(box(source), box(card), gap || 0, ((pot % 3) - 1) * 3.5);
      const dots = [points[0], points.at(-1)].map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 }));
      return svg(
        `g.pot-${pot % 6}`,
        { "data-pot": pot },
        svg("path", { d: rounded(points) }),
        dots,
      );
    });
    fill(layer, lines);
  }
  function light({ target }) {
    const pot = target.closest("[data-pot]")?.dataset.pot;
    for (const part of board.querySelectorAll("[data-pot]"))
      part.classList.toggle("lit", part.dataset.pot === pot);
  }
  for (const name of ["pointerover", "pointerleave", "focusin"])
    board.addEventListener(name, light);
  new ResizeObserver(draw).observe(board);
  board.append(layer);
  return board;
}
