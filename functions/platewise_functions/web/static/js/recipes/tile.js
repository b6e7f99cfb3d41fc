import { h } from "../core/dom.js";
import { dotted, kcal } from "../core/format.js";
import { profile, showsNumbers } from "../core/profile.js";
import { link } from "../core/router.js";
import { icon } from "../ui/icons.js";
import { plate } from "../ui/plate.js";

export function tile({ id, name, minutes, baseKcal, notSafe, plannable = true }) {
  return h(
    "a.tile",
    { href: link("recipe", id) },
    plate(name),
    h("b.name", name),
    notSafe?.length > 0 && h("small.unsafe", icon("alert"), "Not safe for you"),
    plannable
      ? h("small", dotted(`${minutes} min`, showsNumbers() && kcal(baseKcal)))
      : h("small.needs", icon("alert"), "Needs your help"),
    profile.favourites.includes(id) &&
      h("span.liked", { role: "img", "aria-label": "Favourite" }, icon("heart")),
  );
}
