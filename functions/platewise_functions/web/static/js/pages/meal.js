// A recipe as it is cooked at one meal of a plan.
import { get } from "../core/api.js";
import { weekday } from "../core/dates.js";
import { h } from "../core/dom.js";
import { label, servings } from "../core/format.js";
import { link, refresh } from "../core/router.js";
import {
  cooking,
  dislikeButton,
  favouriteButton,
  figures,
  hero,
  notSafe,
} from "../recipes/view.js";
import { button, linkButton } from "../ui/controls.js";
import { card, notice } from "../ui/states.js";
import { mealMenu } from "../week/menus.js";

function portions(all) {
  const row = (one) => h("li.row.spread", h("span", one.name), h("b", servings(one.servings)));
  return all.length > 1 && card("At the table", null, h("ul.stack", all.map(row)));
}

export default async function meal(planId, mealId) {
  const path = `/plans/${encodeURIComponent(planId)}`;
  const plan = await get(path);
  const meals = new Map(
    plan.days.flatMap(({ date, meals }) => meals.map((one) => [one.id, { ...one, date }])),
  );
  // It was skipped here, or on another device.
  const day = plan.days.find((one) => one.emptySlots.some((gap) => gap.id === mealId));
  if (day) {
    history.replaceState(null, "", link("week", day.date));
    return refresh();
  }
  const recipe = await get(`${path}/meals/${encodeURIComponent(mealId)}`);
  const named = (id) =>
    `${weekday(meals.get(id).date)}'s ${label(meals.get(id).mealSlot).toLowerCase()}`;
  const linked = (id, n, all) => [
    n > 0 && (n < all.length - 1 ? ", " : " and "),
    h("a", { href: link("meal", planId, id) }, named(id)),
  ];
  const thaw = recipe.frozen ? "Thaw it in the fridge overnight, and reheat until steaming. " : "";
  const yours = `${thaw}Your portion is ${servings(recipe.portionMultiplier)}.`;
  let advice = yours;
  if (recipe.leftoverOf)
    advice = ["Nothing to cook: this is left over from ", linked(recipe.leftoverOf), `. ${yours}`];
  else if (recipe.leftovers.length)
    advice = [`${yours} These amounts also cover `, recipe.leftovers.map(linked), "."];
  return [
    notSafe(recipe),
    hero(
      recipe,
      named(mealId),
      linkButton("Week", link("week", recipe.date), { icon: "back" }),
      favouriteButton(recipe.recipeId),
      dislikeButton(recipe.recipeId),
      button("Change", () => mealMenu(plan, recipe.date, meals.get(mealId)), { icon: "swap" }),
    ),
    notice(advice, "info", recipe.leftoverOf ? "leftover" : "pot"),
    portions(recipe.portions),
    figures("Your portion", recipe.totals),
    cooking(recipe, h("small", `Makes ${servings(recipe.servings)}`)),
    h("a", { href: link("recipe", recipe.id) }, "See the whole recipe, to cook a full batch"),
  ];
}
