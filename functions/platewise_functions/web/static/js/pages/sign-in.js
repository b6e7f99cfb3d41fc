import * as cognito from "../core/cognito.js";
import { fill, h } from "../core/dom.js";
import { signInLocally } from "../core/session.js";
import { forgetAll } from "../core/storage.js";
import { button, field, form, input, submit } from "../ui/controls.js";
import { plate } from "../ui/plate.js";
import { brand } from "../ui/shell.js";
import { notice } from "../ui/states.js";

const TABLE = [
  "Salmon with rice and greens",
  "Yogurt with berries and banana",
  "Eggs, avocado and toast",
  "Chickpea and spinach curry",
  "Chicken and tomato spaghetti",
];

function namePicker() {
  const status = h("p.muted", { role: "status" });
  async function enter({ name }) {
    await signInLocally(name.trim());
    location.reload();
  }
  async function lookAround() {
    const example = await import("../example.js");
    try {
      await example.signIn((text) => fill(status, text));
    } catch (error) {
      forgetAll();
      fill(status);
      throw error;
    }
    location.reload();
  }
  const name = input("name", { required: true, maxlength: 200, autocomplete: "username" });
  return [
    form(
      ".stack",
      enter,
      field(
        "Your name",
        name,
        "There is no password on this machine. The same name, with the same capitals, brings back the same data.",
      ),
      submit("Continue"),
    ),
    button("Look around as an example user", lookAround),
    status,
  ];
}

export default function signIn(problem) {
  const way = cognito.configured
    ? button("Sign in", cognito.begin, { class: "primary" })
    : namePicker();
  fill(
    document.body,
    h(
      "main.welcome",
      h(".table-top", TABLE.map(plate)),
      h(
        ".stack",
        brand(),
        h("h1", "A week of good food, ", h("em", "worked out for you.")),
        h(
          "p.lead",
          "Meals that meet your targets and budget, one shopping list, and training to match.",
        ),
        problem && h("div", { role: "alert" }, notice(problem, "warn")),
        way,
        h(
          "small",
          "General guidance, not medical advice. ",
          h("a", { href: "/docs" }, "API reference"),
        ),
      ),
    ),
  );
}
