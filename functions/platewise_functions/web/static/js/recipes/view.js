// A recipe laid out for cooking from.
import { h } from "../core/dom.js";
import { capital, label, number } from "../core/format.js";
import { changeProfile, loadProfile, profile, showsNumbers } from "../core/profile.js";
import { refresh } from "../core/router.js";
import { button } from "../ui/controls.js";
import { stat } from "../ui/figures.js";
import { plate } from "../ui/plate.js";
import { card, notice } from "../ui/states.js";
import { toast } from "../ui/toast.js";

/** Puts a recipe on one list or takes it off. It is never on both. */
async function toggle(id, list, opposite) {
  const on = !profile[list].includes(id);
  // From the latest lists, so that another device's choices stay.
  const latest = await loadProfile();
  const others = (name) => latest[name].filter((other) => other !== id);
  await changeProfile({
    [list]: [...others(list), ...(on ? [id] : [])],
    [opposite]: others(opposite),
  });
  await refresh();
  if (on && list === "dislikedRecipes") toast("It won't be planned again.");
}

export const favouriteButton = (id) =>
  button("Favourite", () => toggle(id, "favourites", "dislikedRecipes"), {
    icon: "heart",
    class: "favourite",
    "aria-pressed": profile.favourites.includes(id),
  });

export const dislikeButton = (id) =>
  button("Not for me", () => toggle(id, "dislikedRecipes", "favourites"), {
    icon: "thumbDown",
    class: "favourite",
    "aria-pressed": profile.dislikedRecipes.includes(id),
  });

export function hero(recipe, eyebrow, ...actions) {
  const tags = [
    recipe.minutes && `${recipe.minutes} min`,
    recipe.difficulty,
    ...recipe.tags.filter((tag) => tag !== "niche"),
  ].filter(Boolean);
  return h(
    ".recipe-hero",
    plate(recipe.name),
    h(
      "div",
      h("p.eyebrow", eyebrow),
      h("h1", recipe.name),
      h(
        ".chips",
        tags.map((tag) => h("span.tag", label(tag))),
      ),
    ),
    h(".row.no-print", actions),
  );
}

export function figures(name, totals) {
  if (!showsNumbers()) return null;
  const grams = (text, key) => stat(text, `${number(totals[key])} g`);
  return h(
    ".card.stats.compact",
    { role: "group", "aria-label": name },
    stat(name, `${number(totals.kcal)} kcal`),
    grams("Protein", "protein"),
    grams("Carbs", "carbs"),
    grams("Fat", "fat"),
    grams("Fibre", "fiber"),
  );
}

export function notSafe({ notSafe: reasons }) {
  if (!reasons?.length) return null;
  return notice([h("b", "Not safe for you. "), reasons.join(" ")], "urgent");
}

export function allergens(recipe) {
  const names = recipe.allergens.map((name) => label(name).toLowerCase());
  // Beside a warning, "no major allergen" would read as an all-clear.
  const none = recipe.notSafe?.length ? "" : "No major allergen is listed. ";
  let text = names.length ? `Contains ${names.join(", ")}. ` : none;
  if (recipe.unmatched?.length)
    text = `Not all of its allergens are known. ${names.length ? text : ""}`;
  const unsafe = recipe.notSafe?.length > 0;
  return notice(
    [
      unsafe && `Not safe for you. ${recipe.notSafe.join(" ")} `,
      h("b", text),
      recipe.allergenAdvice,
    ],
    unsafe ? "urgent" : "warn",
  );
}

export function method(recipe) {
  const steps = recipe.steps.length
    ? h(
        "ol.method",
        recipe.steps.map((step) => h("li", step)),
      )
    : h("p.muted", "This recipe has no steps.");
  const notes = recipe.notes?.map((note) => h("p.muted", note));
  return card("Method", null, steps, notes);
}

export function cooking(recipe, aside) {
  const line = ({ amount, name, note }) =>
    h(
      "li",
      h(
        "label",
        h("input", { type: "checkbox" }),
        h("span", capital(name), note && h("small", note)),
        h("b", amount),
      ),
    );
  return h(
    ".recipe-body",
    card(
      "Ingredients",
      aside,
      h("ul.ingredients", recipe.ingredients.map(line)),
      allergens(recipe),
    ),
    method(recipe),
  );
}
