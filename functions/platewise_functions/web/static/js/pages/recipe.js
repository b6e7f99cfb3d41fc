import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { label, servings } from "../core/format.js";
import { link, refresh } from "../core/router.js";
import { cooking, favouriteButton, figures, hero } from "../recipes/view.js";
import { iconButton, linkButton } from "../ui/controls.js";

const scaled = new Map();

export default async function recipe(id) {
  const card = await get(`/recipes/${encodeURIComponent(id)}`, { servings: scaled.get(id) });
  function step(name, text, to) {
    const scale = () => scaled.set(id, to) && refresh();
    return iconButton(name, text, scale, { disabled: to < 1 || to > 50 });
  }
  const stepper = h(
    ".row.tight",
    step("minus", "Fewer servings", card.servings - 1),
    h("b", servings(card.servings)),
    step("plus", "More servings", card.servings + 1),
  );
  return [
    hero(
      card,
      card.mealSlots.map(label).join(" · "),
      linkButton("Recipes", link("recipes"), { icon: "back" }),
      favouriteButton(id),
    ),
    figures("One serving", card.perServing),
    cooking(card, stepper),
  ];
}
