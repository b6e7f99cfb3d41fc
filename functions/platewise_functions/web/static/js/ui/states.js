import { h } from "../core/dom.js";
import { icon } from "./icons.js";

export function skeleton() {
  return h(".skeleton", { role: "status", "aria-label": "Loading" }, h("i"), h("i"), h("i"));
}

export function empty(name, title, text, ...actions) {
  return h(".empty", h(".badge", icon(name)), h("h2", title), h("p", text), h(".row", actions));
}

/** `tone` is "info", "warn" or "urgent". */
export function notice(content, tone = "info", name = tone === "info" ? "info" : "alert") {
  return h(`.notice.${tone}`, icon(name), h("div", content));
}

export function referral(given) {
  return given && h("div", { role: "alert" }, notice(given.text, "urgent"));
}

export function pageHead(eyebrow, title, ...actions) {
  return h(
    ".page-head",
    h("div", h("p.eyebrow", eyebrow), h("h1", title)),
    h(".row.no-print", actions),
  );
}

export function card(title, aside, ...content) {
  return h("section.card", h(".card-head", h("h2", title), aside), content);
}
