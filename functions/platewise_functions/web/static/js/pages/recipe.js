import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { label, servings } from "../core/format.js";
import { link, refresh } from "../core/router.js";
import { flags, readings, remarks, tools, toSettle } from "../recipes/own.js";
import { addToPlan } from "../recipes/planning.js";
import {
  allergens,
  cooking,
  dislikeButton,
  favouriteButton,
  figures,
  hero,
  method,
  notSafe,
} from "../recipes/view.js";
import { iconButton, linkButton } from "../ui/controls.js";

const scaled = new Map();

async function scalable(card) {
  const wanted = scaled.get(card.id);
  const shown = wanted ? await get(`/recipes/${card.id}`, { servings: wanted }) : card;
  function step(name, text, to) {
    function scale() {
      scaled.set(card.id, to);
      return refresh();
    }
    return iconButton(name, text, scale, { disabled: to < 1 || to > 50 });
  }
  const amount = shown.servings;
  return cooking(
    shown,
    h(
      ".row.tight",
      step("minus", "Fewer servings", amount - 1),
      h("b", servings(amount)),
      step("plus", "More servings", amount + 1),
    ),
  );
}

export default async function recipe(id) {
  const card = await get(`/recipes/${encodeURIComponent(id)}`);
  const { own = false, plannable = true } = card;
  const settling = own && toSettle(card);
  const back = linkButton("Recipes", link(own ? "import" : "recipes"), { icon: "back" });
  return [
    notSafe(card),
    hero(
      card,
      card.mealSlots.map(label).join(" · "),
      back,
      plannable && !card.notSafe.length && !settling && addToPlan(card),
      plannable && favouriteButton(id),
      plannable && dislikeButton(id),
      own && tools(card),
    ),
    own && remarks(card),
    settling,
    own && flags(card),
    card.perServing && figures("One serving", card.perServing),
    plannable
      ? [await scalable(card), own && readings(card)]
      : h(".recipe-body", readings(card), h(".stack", allergens(card), method(card))),
  ];
}
