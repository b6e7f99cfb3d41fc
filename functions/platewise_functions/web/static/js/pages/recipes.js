import { get } from "../core/api.js";
import { fill, h, styles } from "../core/dom.js";
import { dotted, kcal, label } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import { link, refresh } from "../core/router.js";
import { button, linkButton, search, segments } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { plate } from "../ui/plate.js";
import { empty, pageHead } from "../ui/states.js";

await styles("recipes");

const COURSES = [
  ["", "All"],
  ...["breakfast", "lunch", "dinner", "snack"].map((id) => [id, label(id)]),
];
const filter = { q: "", mealSlot: "", forMe: true };

function tile({ id, name, minutes, baseKcal }) {
  const liked =
    profile.favourites.includes(id) &&
    h("span.liked", { role: "img", "aria-label": "Favourite" }, icon("heart"));
  return h(
    "a.tile",
    { href: link("recipe", id) },
    plate(name),
    h("b.name", name),
    h("small", dotted(minutes && `${minutes} min`, showsNumbers() && baseKcal && kcal(baseKcal))),
    liked,
  );
}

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
  const grid = fill(h(".tiles"), await tiles());
  const choose = (changes) => Object.assign(filter, changes) && refresh();
  const suits = h("input", {
    type: "checkbox",
    checked: filter.forMe,
    "data-key": "forMe",
    onchange: () => choose({ forMe: suits.checked }),
  });
  const find = (q) => Object.assign(filter, { q }) && tiles();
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
