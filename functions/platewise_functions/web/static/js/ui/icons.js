import { svg } from "../core/dom.js";

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

// Strokes on a 24 by 24 grid.
const PATHS = {
  alert: `${circle(12, 12, 9)}M12 7.5v5.5M12 16.4v.1`,
  arrow: "M5 12h14M13 6l6 6-6 6",
  back: "M14.5 6l-6 6 6 6",
  bin: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  check: "M5 12.5l4.5 4.5L19 7.5",
  clock: `${circle(12, 12, 9)}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  coach:
    "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4M9 10.5q3 3 6 0",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  forward: "M9.5 6l6 6-6 6",
  heart: "M12 20C-3 10.5 7 .5 12 8c5-7.5 15 2.5 0 12z",

  info: `${circle(12, 12, 9)}M12 11v5.5M12 7.5v.1`,
  leftover: "M5 4v6a4 4 0 0 0 4 4h10M15 9.5l4.5 4.5-4.5 4.5",
  lift: "M7 6v12M17 6v12M3.5 9v6M20.5 9v6M7 12h10",
  lock: "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  mic: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  minus: "M5 12h14",
  more: `${circle(5, 12, 0.8)}${circle(12, 12, 0.8)}${circle(19, 12, 0.8)}`,
  offline:
    "M3 3l18 18M2.5 9.5a14 14 0 0 1 3.5-2.5M11 5.5a14 14 0 0 1 10.5 4M6 13.5a9 9 0 0 1 4-2.5M16 12l2 1.5M9.5 16.5a4 4 0 0 1 5 0M12 20v.1",
  out: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  people:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.3 3.3 0 0 1 0 6M18.5 14.5a6.5 6.5 0 0 1 3 5.5",
  thumbDown:
    "M17 14V4M17 14l-4 7a2.5 2.5 0 0 1-2.5-3l.5-3H5.5a2 2 0 0 1-2-2.4l1.4-7A2 2 0 0 1 6.9 4H21v10Z",
  plus: "M12 5v14M5 12h14",
  pot: "M5 11h14v6a3 3 0 0 1-3 3H8a3 3 0 0 1-3-3zM2.5 11h19M9.5 4v3.5M14.5 4v3.5",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  progress: "M4 4v16h16M8 15l4-5 3 3 5-7",
  recipes: "M12 6.5Q8 3.5 3 5v13.5q5-1.5 9 1.5 4-3 9-1.5V5q-5-1.5-9 1.5V20",
  scale:
    "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3M8 9.5q4-3.5 8 0M12 12l1-3.5",
  send: "M12 19V5M6 11l6-6 6 6",
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${circle(15, 7, 2.5)}${circle(9, 17, 2.5)}`,
  shopping: "M3 10h18l-2 10H5zM8 10l3-6M16 10l-3-6M9.5 14v2.5M14.5 14v2.5",
  skip: `${circle(12, 12, 9)}M5.7 5.7l12.6 12.6`,
  speaker: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9q2 3 0 6M18.5 6.5q4 5.5 0 11",
  swap: "M4 8h15M15.5 4l4 4-4 4M20 16H5M8.5 12l-4 4 4 4",
  today: `${circle(12, 12, 9)}${circle(12, 12, 4.5)}`,
  undo: "M8.5 4.5L4 9l4.5 4.5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  water: "M12 3.5q6.5 7 6.5 11a6.5 6.2 0 0 1-13 0q0-4 6.5-11z",
  week: "M4 6h16v14H4zM4 10.5h16M8.5 3.5V7M15.5 3.5V7",
};

export function icon(name) {
  return svg(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
