// A small drawing of a dish, made from the foods in its name. The same name gives the same plate.
import { svg } from "../core/dom.js";

// [words, colour, shape]
const FOODS = [
  [/salmon|shrimp|prawn|trout|ham\b/, "#ee8f6c", "slice"],
  [/chicken|turkey|pork|tempeh|seitan/, "#cf9452", "slice"],
  [/beef|steak|lamb|meat|sausage|burger|bacon/, "#86492f", "slice"],
  [/tofu|paneer|feta|ricotta|halloumi|cheese|cheddar|cod\b|fish|tuna|tilapia/, "#edd291", "cube"],
  [/egg(?!plant)|omelet|frittata|shakshuka/, "#f5b72e", "egg"],
  [/spaghetti|noodle|pasta|linguine|penne|macaroni|soba/, "#e9bd5c", "strand"],
  [
    /rice|quinoa|couscous|bulgur|barley|pilaf|pulao|biryani|risotto|oat|muesli|granola/,
    "#e2c68f",
    "grain",
  ],
  [
    /toast|bread|sandwich|wrap|pita|tortilla|taco|burrito|quesadilla|enchilada|pizza|roti|bagel|waffle|pancake|cracker|muffin/,
    "#d9a65f",
    "bread",
  ],
  [/tomato|strawberr|raspberr|bell pepper|peppers|radish|cherr/, "#d9482f", "round"],
  [/berr|grape|beet|eggplant|plum|olive|raisin|date/, "#5f3f7d", "pea"],
  [/carrot|sweet potato|squash|pumpkin|orange|mango|peach|apricot/, "#ec8a2b", "round"],
  [/banana|potato|corn|pineapple|lemon/, "#f1d276", "round"],
  [/apple|pear\b|cucumber|zucchini|avocado|celery|lime|kiwi/, "#a5c05b", "round"],
  [/\bpeas?\b|edamame|green bean/, "#6fa843", "pea"],
  [/chickpea|hummus|lentil|\bdal\b/, "#d6a046", "pea"],
  [/bean|mushroom|chocolate|cocoa/, "#6e4034", "bean"],
  [/almond|nut|cashew|pecan|seed|sesame|chia/, "#a9703d", "bean"],
  [/spinach|kale|broccoli|salad|greens|cabbage|lettuce|slaw|veg|pesto/, "#55934a", "leaf"],
];
const BOWLS = [
  [/(yogurt|cream|potato|chicken|miso).* soup|chowder/, "#efd9a7"],
  [/curry|\bdal\b|masala|korma/, "#eeb95a"],
  [/soup|stew|chil[il]\b|shakshuka|ragu|tagine/, "#dd8350"],
  [/smoothie|shake/, "#e9b3bd"],
  [/oat|porridge|muesli|pudding/, "#ecdbb8"],
  [/yogurt|dip|kefir|milk/, "#fbf3e2"],
];
const SIDES = [
  ["#55934a", "leaf"],
  ["#d9482f", "round"],
  ["#e2c68f", "grain"],
];
// These have no salad on the side.
const SWEET = /milk|shake|yogurt|porridge|oats|banana|apple|berr|honey|fruit|nuts/;
const GLAZES = ["#8fb0b8", "#d68f70", "#a0b58a", "#e3c173", "#ad9bba"];
const SHADE = { stroke: "#4a2a1030", "stroke-width": 0.7 };

// Each shape: how many make a helping, and how one is drawn about the origin.
const SHAPES = {
  slice: [
    3,
    () => [
      svg("rect", { x: -13, y: -5, width: 26, height: 10, rx: 5 }),
      svg("path", { d: "M-6-3l-2 6M1-3l-2 6M8-3l-2 6", stroke: "#4a2a1055", "stroke-width": 1.3 }),
    ],
  ],
  cube: [5, () => svg("rect", { x: -5, y: -5, width: 10, height: 10, rx: 2 })],
  egg: [
    2,
    () => [svg("ellipse", { rx: 12, ry: 9.5, fill: "#fffef8" }), svg("circle", { cx: 1.5, r: 5 })],
  ],
  strand: [
    7,
    (colour) =>
      svg("path", {
        d: "M-10 3a9 8 0 1 1 17 2a5 5 0 1 1-7-6",
        fill: "none",
        stroke: colour,
        "stroke-width": 2.4,
      }),
  ],
  grain: [34, () => svg("ellipse", { rx: 3.4, ry: 1.7 })],
  bread: [
    2,
    () =>
      svg("rect", {
        x: -9.5,
        y: -9.5,
        width: 19,
        height: 19,
        rx: 5,
        fill: "#f0d6a2",
        stroke: "#c58c47",
        "stroke-width": 2.4,
      }),
  ],
  round: [
    4,
    () => [svg("circle", { r: 6.5 }), svg("circle", { r: 3.8, fill: "#fff5", stroke: "none" })],
  ],
  pea: [13, () => svg("circle", { r: 3.2 })],
  bean: [10, () => svg("ellipse", { rx: 4.6, ry: 2.8 })],
  leaf: [
    6,
    () => [
      svg("path", { d: "M-10 0Q0-11 10 0Q0 11-10 0" }),
      svg("path", { d: "M-7 0H6", stroke: "#fff6" }),
    ],
  ],
};

function seeded(text) {
  let state =
    [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 2147483646, 7) + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Pieces on a sunflower spiral, which fills a circle evenly. */
function helping([colour, shape], x, y, spread, random) {
  const [pieces, draw] = SHAPES[shape];
  const lean = random() * 360;
  const placed = Array.from({ length: pieces }, (_, n) => {
    const far = spread * Math.sqrt((n + 0.5) / pieces) * (pieces < 4 ? 0.75 : 1);
    const spot = `translate(${x + far * Math.cos(n * 2.4 + lean)} ${y + far * Math.sin(n * 2.4 + lean)})`;
    const turn = shape === "slice" ? lean : random() * 360;
    return svg("g", { transform: `${spot} rotate(${turn})` }, draw(colour));
  });
  return svg("g", { fill: colour, "stroke-linecap": "round", ...SHADE }, placed);
}

export function plate(name) {
  const text = name.toLowerCase();
  const random = seeded(text);
  const base = BOWLS.find(([words]) => words.test(text))?.[1];
  const named = FOODS.filter(([words]) => words.test(text)).map(([, ...look]) => look);
  const sides = SIDES.filter(([, shape]) => !named.some((look) => look[1] === shape));
  let wanted = base || named.length === 1 ? 2 : 3;
  if (SWEET.test(text)) wanted = named.length;
  const foods = (
    named.length >= 2 ? named : [...named, ...sides.slice(0, wanted - named.length)]
  ).slice(0, 3);
  const glaze = GLAZES[Math.floor(random() * GLAZES.length)];
  const start = random() * 7;
  const helpings = foods.map((look, n) => {
    const angle = start + (2 * Math.PI * n) / foods.length;
    return helping(look, 13.5 * Math.cos(angle), 13.5 * Math.sin(angle), 13, random);
  });
  return svg(
    "svg.plate",
    { viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("circle", { r: 47, cy: 2.5, fill: "#3a200f24" }),
    svg("circle", { r: 47, fill: glaze, ...SHADE }),
    svg("circle", { r: 41, fill: base ?? "#fffaf0", stroke: "#fffaf0", "stroke-width": 3 }),
    svg("g", { transform: `scale(${base ? 1.1 : 1.25})` }, helpings.reverse()),
  );
}
