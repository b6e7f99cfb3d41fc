import { get } from "../core/api.js";
import { CHOICES } from "../core/choices.js";
import { CUISINES } from "../core/cuisines.js";
import { h } from "../core/dom.js";
import { label } from "../core/format.js";

import { link, refresh } from "../core/router.js";
import { tile } from "../recipes/tile.js";
import { button, linkButton, search, segments, select } from "../ui/controls.js";
import { empty, pageHead } from "../ui/states.js";

const COURSES = [
  ["", "All"],
  ...["breakfast", "lunch", "dinner", "snack"].map((id) => [id, label(id)]),
];
const DIETS = CHOICES.dietType.filter((id) => id !== "omnivore");
const MENUS = {
  cuisine: ["Cuisine", CUISINES],
  dietType: ["Diet", DIETS.map((id) => [id, label(id)])],
  maxMinutes: ["Time", [10, 20, 30, 45].map((most) => [most, `${most} min or less`])],
};
const CHECKS = {
  forMe: "Only what suits me",
  favourite: "Favourites",
  kidFriendly: "For children",
};
const filter = { q: "", mealSlot: "", forMe: true };

async function tiles(cursor) {
  const { items, nextCursor } = await get("/recipes", { ...filter, limit: 24, cursor });
  if (!items.length && !cursor)
    return [
      empty(
        "recipes",
        "No recipe matches",
        "Try fewer words or filters, or bring in one of your own.",
      ),
    ];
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
  function check([key, text]) {
    const onchange = ({ target }) => choose({ [key]: target.checked || null });
    const box = h("input", {
      type: "checkbox",
      checked: Boolean(filter[key]),
      "data-key": key,
      onchange,
    });
    return h("label.check", box, text);
  }
  const menu = ([key, [name, options]]) =>
    select(key, [["", name], ...options], filter[key] ?? "", {
      "aria-label": name,
      "data-key": key,
      onchange: ({ target }) => choose({ [key]: target.value || null }),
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
      h(".menus", Object.entries(MENUS).map(menu)),
      Object.entries(CHECKS).map(check),
    ),
    grid,
  ];
}
