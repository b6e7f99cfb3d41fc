import { get } from "../core/api.js";
import { h, styles } from "../core/dom.js";
import { label } from "../core/format.js";

import { link, refresh } from "../core/router.js";
import { tile } from "../recipes/tile.js";
import { button, linkButton, search, segments } from "../ui/controls.js";
import { empty, pageHead } from "../ui/states.js";

await styles("recipes");

const COURSES = [
  ["", "All"],
  ...["breakfast", "lunch", "dinner", "snack"].map((id) => [id, label(id)]),
];
const filter = { q: "", mealSlot: "", forMe: true };

async function tiles(cursor) {
  const { items, nextCursor } = await get("/recipes", { ...filter, limit: 24, cursor });
  if (!items.length && !cursor)
    return [empty("recipes", "No recipe matches", "Try fewer words, or bring in one of your own.")];
  async function showMore() {
    const next = await tiles(nextCursor);
    more.replaceWith(...next);
    next[0]?.focus();
  }
  const more = h(".more", button("Show more", showMore));
  return [...items.map(tile), ...(nextCursor ? [more] : [])];
}

export default async function recipes() {
  const grid = h(".tiles", await tiles());
  function choose(changes) {
    Object.assign(filter, changes);
    return refresh();
  }
  const suits = h("input", {
    type: "checkbox",
    checked: filter.forMe,
    "data-key": "forMe",
    onchange: () => choose({ forMe: suits.checked }),
  });
  function find(q) {
    filter.q = q;
    return tiles();
  }
  return [
    pageHead("The cookbook", "Recipes", linkButton("Your own", link("import"), { icon: "plus" })),
    h(
      ".filters",
      search("Search recipes", grid, find, filter.q),
      segments("Meal", COURSES, filter.mealSlot, (mealSlot) => choose({ mealSlot })),
      h("label.check", suits, "Only what suits me"),
    ),
    grid,
  ];
}
