import { h } from "../core/dom.js";
import { link, main } from "../core/router.js";
import { button, iconLink } from "./controls.js";
import { icon } from "./icons.js";

const TABS = {
  today: "Today",
  week: "Week",
  shopping: "Shopping",
  recipes: "Recipes",
  progress: "Progress",
};

export function brand() {
  return h(
    ".brand",
    h("img", {
      src: document.querySelector("link[rel=icon]").href,
      alt: "",
      width: 30,
      height: 30,
    }),
    "Platewise",
  );
}

async function openCoach() {
  const coach = await import("../chat/coach.js");
  await coach.open();
}

export function shell() {
  const tabs = Object.entries(TABS).map(([name, text]) =>
    h("a", { href: link(name), "data-tab": name }, icon(name), text),
  );
  return [
    button("Skip to the page", () => main.focus(), { class: "skip" }),
    h(
      "header.top",
      brand(),
      h("nav.tabs", { "aria-label": "Pages" }, tabs),
      h(
        ".row",
        button("Coach", openCoach, { icon: "coach", class: "dark" }),
        iconLink("settings", "Settings", link("settings"), { "data-tab": "settings" }),
      ),
    ),
    main,
  ];
}
