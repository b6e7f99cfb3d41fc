import { fill, h } from "../core/dom.js";
import { button, iconButton } from "./controls.js";

/** A modal dialog: it rises from the bottom on a phone. The browser handles focus and Escape. */
export function sheet(title, content, { kind = "", tools } = {}) {
  const body = h(".sheet-body", content);
  const close = () => dialog.close();
  const dialog = h(
    "dialog.sheet",
    { class: kind, "aria-label": title, onclick: ({ target }) => target === dialog && close() },
    h(
      ".sheet-head",
      h("h2", { tabindex: -1, autofocus: true }, title),
      tools,
      iconButton("close", "Close", close),
    ),
    body,
  );
  const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
  closed.then(() => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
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
