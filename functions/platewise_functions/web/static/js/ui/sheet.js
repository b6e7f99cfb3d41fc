import { fill, h } from "../core/dom.js";
import { button, iconButton } from "./controls.js";

// A one-line box is no more than a thought.
const EDITED = "dialog[open] form.edited:not(.ask)";

addEventListener(
  "beforeunload",
  (event) => document.querySelector(EDITED) && event.preventDefault(),
);

/** Closes a dialog as the person would, so that what they typed in it is not lost unasked. */
export async function dismiss(dialog) {
  const warning = "What you entered has not been saved.";
  if (!dialog.querySelector(EDITED) || (await confirmed("Discard it?", warning, "Discard")))
    dialog.close();
}

/** A modal dialog: it rises from the bottom on a phone. The browser handles the focus. */
export function sheet(title, content, { kind = "", tools } = {}) {
  const body = h(".sheet-body", content);
  const close = () => dialog.close();
  function oncancel(event) {
    if (event.target !== dialog) return;
    event.preventDefault();
    dismiss(dialog);
  }
  const onclick = ({ target }) => target === dialog && dismiss(dialog);
  const dialog = h(
    "dialog.sheet",
    { class: kind, "aria-label": title, onclick, oncancel },
    h(
      ".sheet-head",
      h("h2", { tabindex: -1, autofocus: true }, title),
      tools,
      iconButton("close", "Close", () => dismiss(dialog)),
    ),
    body,
  );
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.then(() => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  // On a phone, the keyboard would rise over the sheet before it has been read.
  if (matchMedia("(hover: hover)").matches)
    body.querySelector(":scope > form input, [type=search]")?.focus();
  return { close, closed, show: (...next) => fill(body, next) };
}

export async function confirmed(title, text, verb) {
  let agreed = false;
  function agree() {
    agreed = true;
    asking.close();
  }
  const asking = sheet(title, [
    h("p", text),
    h(
      ".row.end",
      button("Cancel", () => asking.close()),
      button(verb, agree, { class: "primary" }),
    ),
  ]);
  await asking.closed;
  return agreed;
}
