// `#/week/2027-01-04` loads pages/week.js, and calls it with the rest of the path.
import { button } from "../ui/controls.js";
import { dismiss } from "../ui/sheet.js";
import { empty, skeleton } from "../ui/states.js";
import { drawing } from "./api.js";
import { today } from "./dates.js";
import { fill, h } from "./dom.js";

// Each page, and the tab that it belongs to.
const PAGES = {
  today: "today",
  week: "week",
  meal: "week",
  prep: "week",
  shopping: "shopping",
  pantry: "shopping",
  recipes: "recipes",
  recipe: "recipes",
  import: "recipes",
  progress: "progress",
  training: "today",
  routine: "today",
  lift: "today",
  settings: "settings",
};

const DAY_CHECK_MS = 30_000;

export const main = h("main", { tabindex: -1 });
let latest = 0;

export const link = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

export function go(...parts) {
  if (location.hash === link(...parts)) refresh();
  else location.hash = link(...parts);
}

function route() {
  const [name, ...rest] = location.hash.slice(2).split("/");
  return Object.hasOwn(PAGES, name) ? [name, rest] : ["today", []];
}

export function failure(error) {
  const again = button("Try again", () => location.reload(), { class: "primary" });
  // A module that fails to load is a TypeError, whose words are not meant for people.
  const text = error.status === undefined ? "The page did not load." : error.message;
  if (error.status === undefined) console.error(error);
  return [
    h("h1.visually-hidden", "Something went wrong"),
    h("div", { role: "alert" }, empty("alert", "That didn't work", text, again)),
  ];
}

/** Draws the current page again from the API, keeping the scroll position and focus. */
export const refresh = () => redraw();

/** The same, but asks only for what `reuse` does not give. See `drawing`. */
export async function redraw(reuse) {
  const turn = ++latest;
  const [name, rest] = route();
  let content;
  try {
    const page = await import(`../pages/${name}.js`);
    content = await drawing(() => page.default(...rest.map(decodeURIComponent)), reuse);
  } catch (error) {
    content = failure(error);
  }
  if (turn !== latest) return;
  main.dataset.page = name;
  main.removeAttribute("aria-busy");
  fill(main, content);
  document.title = `${main.querySelector("h1").textContent} · Platewise`;
}

async function navigate() {
  const [tab, top] = [PAGES[route()[0]], history.state?.top ?? 0];
  for (const dialog of document.querySelectorAll("dialog[open]")) dismiss(dialog);
  for (const anchor of document.querySelectorAll("[data-tab]")) {
    anchor.ariaCurrent = anchor.dataset.tab === tab ? "page" : null;
  }
  main.ariaBusy = "true";
  fill(main, skeleton());
  scrollTo(0, 0);
  await refresh();
  scrollTo(0, top);
}

/** A page that is left open overnight must not go on showing, or logging to, the day before. */
function followTheDay() {
  let day = today();
  function check() {
    const typing = document.querySelector("dialog[open]") || route()[0] === "settings";
    if (day === today() || typing) return;
    day = today();
    refresh();
  }
  setInterval(check, DAY_CHECK_MS);
  document.addEventListener("visibilitychange", check);
}

export function startRouter() {
  followTheDay();
  // Pages are drawn after the browser would restore the place, so Back is seen to here.
  history.scrollRestoration = "manual";
  const notePlace = () => history.replaceState({ top: scrollY }, "");
  document.addEventListener("click", notePlace, { capture: true });
  addEventListener("hashchange", async () => {
    await navigate();
    main.focus({ preventScroll: true });
  });
  return navigate();
}
