// One editor for each kind of profile field. Each gives its element, and reads its own changes.
import { get, getAll } from "../core/api.js";
import { CHOICES } from "../core/choices.js";
import { WEEKDAYS } from "../core/dates.js";
import { fill, h } from "../core/dom.js";
import { findFoods } from "../core/foods.js";
import { capital, label, unit } from "../core/format.js";
import { profile } from "../core/profile.js";
import { field, iconButton, input, numberInput, pills, search, select } from "../ui/controls.js";

const USUAL_TIMES = {
  breakfast: "07:30",
  second_snack: "10:30",
  lunch: "12:30",
  snack: "16:00",
  dinner: "19:00",
  third_snack: "21:00",
};

export const pairs = (options) =>
  (typeof options === "string" ? options.split(" ") : options).map((one) =>
    typeof one === "string" ? [one, label(one)] : one,
  );
export const ticked = (boxes) => [...boxes.querySelectorAll(":checked")].map((box) => box.value);
export const numberOrNull = (text) => (text === "" ? null : Number(text));

export function editor(name, element, read) {
  // Against the value as shown, so that rounding to pounds is never saved as a change.
  const first = JSON.stringify(read());
  element.dataset.field = name;
  return { element, changes: () => (JSON.stringify(read()) === first ? {} : { [name]: read() }) };
}

export function text(name, title, props = {}, hint = null) {
  const box = input(name, { value: profile[name], required: true, ...props });
  return editor(name, field(title, box, hint), () => box.value);
}

export const time = (name, title, hint) => text(name, title, { type: "time" }, hint);

export function workoutTimes() {
  const held = profile.workoutTimes;
  const boxes = WEEKDAYS.map((day) => [day, input(day, { type: "time", value: held[day] ?? "" })]);
  const element = h(
    "details.wide",
    { open: Object.keys(held).length > 0 },
    h("summary", "Another time on some days"),
    h(
      ".fields",
      boxes.map(([day, box]) => field(label(day), box)),
    ),
  );
  const filled = () => boxes.filter(([, box]) => box.value).map(([day, box]) => [day, box.value]);
  return editor("workoutTimes", element, () => Object.fromEntries(filled()));
}

export function amount(name, title, props = {}) {
  const box = numberInput(name, {
    value: profile[name] ?? "",
    required: !props.placeholder,
    ...props,
  });
  return editor(name, field(title, box), () => numberOrNull(box.value));
}

export function measure(name, title, metric, placeholder) {
  const { name: units, shown, stored } = unit(metric);
  const box = numberInput(name, {
    value: profile[name] ? shown(profile[name]) : "",
    placeholder,
    required: !placeholder,
  });
  return editor(name, field(`${title} (${units})`, box), () =>
    box.value ? stored(Number(box.value)) : null,
  );
}

/** `texts` words the choices whose ids would not do. */
export function choice(name, title, texts = {}, ids = CHOICES[name]) {
  const box = select(
    name,
    ids.map((id) => [id, texts[id] ?? label(id)]),
    profile[name],
  );
  return editor(name, field(title, box), () => box.value);
}

export function flag(name, title) {
  const box = input(name, { type: "checkbox", checked: profile[name] });
  return editor(name, h("label.check.wide", box, title), () => box.checked);
}

export const listOf = (typed) =>
  typed
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);

export function words(name, title, hint = "Separate them with commas.") {
  const box = input(name, { value: profile[name].join(", ").replaceAll("_", " ") });
  const element = field(title, box, hint);
  element.classList.add("wide");
  return editor(name, element, () => listOf(box.value));
}

/** With `others`, values outside the options can be typed too. */
export function several(name, title, options = CHOICES[name], others = null) {
  const known = pairs(options);
  const boxes = pills(name, known, profile[name]);
  const rest = input(`${name}-others`, {
    value: profile[name].filter((one) => !known.some(([id]) => id === one)).join(", "),
  });

  const element = h("fieldset.wide", h("legend", title), boxes, others && field(others, rest));
  return editor(name, element, () => [...ticked(boxes), ...listOf(rest.value)]);
}

export const recipeName = (id) =>
  get(`/recipes/${id}`).then(
    ({ name }) => name,
    () => label(id),
  );

export async function recipes(name, title, hint) {
  const options = await Promise.all(profile[name].map(async (id) => [id, await recipeName(id)]));
  const found = several(name, title, options);
  found.element.append(h("small", hint));
  return found;
}

export function meals() {
  const rows = Object.entries(USUAL_TIMES).map(([slot, usual]) => ({
    slot,
    on: input("mealSlots", { type: "checkbox", checked: profile.mealSlots.includes(slot) }),
    at: input("mealTimes", {
      type: "time",
      required: true,
      value: profile.mealTimes[slot] ?? usual,
      "aria-label": `${label(slot)} time`,
    }),
    extra: numberInput("extraServings", {
      value: profile.extraServings[slot] ?? "",
      placeholder: "0",
      max: 20,
      "aria-label": `${label(slot)}: extra servings`,
    }),
  }));
  const bySlot = (valueIn) =>
    Object.fromEntries(rows.map((row) => [row.slot, valueIn(row)]).filter(([, value]) => value));
  const parts = [
    editor("mealSlots", h("small", "Meal"), () => Object.keys(bySlot(({ on }) => on.checked))),
    editor("mealTimes", h("small", "Time"), () => bySlot(({ at }) => at.value)),
    editor("extraServings", h("small", "Extra servings"), () =>
      bySlot(({ extra }) => Number(extra.value)),
    ),
  ];
  return {
    element: h(
      ".slots.wide",
      parts.map((part) => part.element),
      rows.map(({ slot, on, at, extra }) => [h("label.check", on, label(slot)), at, extra]),
      h(
        "small.wide",
        "Your day's food is shared among the ticked meals. If you see to one yourself, " +
          "leave it ticked and add it under “Your week”, so that its share is set aside.",
      ),
    ),
    changes: () => Object.assign({}, ...parts.map((part) => part.changes())),
  };
}

export async function prices() {
  const [list, results, boxes] = [h(".stack"), h(".options"), new Map()];
  function add(food, price) {
    if (boxes.has(food.id)) return;
    const box = numberInput(food.id, { value: price, required: true });
    function drop() {
      boxes.delete(food.id);
      row.remove();
    }
    const row = h(
      ".price",
      field(`${capital(food.name)}, ${food.pack.metric || food.pack.size}`, box),
      iconButton("bin", `Use the usual price of ${food.name}`, drop),
    );
    boxes.set(food.id, box);
    list.append(row);
    fill(results);
  }
  async function find(q) {
    const items = await findFoods(q, 5);
    return items.map((food) =>
      h(
        "button.option",
        { type: "button", onclick: () => add(food, food.pack.price) },
        capital(food.name),
      ),
    );
  }
  if (Object.keys(profile.prices).length) {
    for (const food of await getAll("/foods"))
      if (food.id in profile.prices) add(food, profile.prices[food.id]);
  }
  const element = h(
    "fieldset.wide",
    h("legend", "Your own pack prices"),
    list,
    search("Find a food to price", results, find),
    results,
  );
  return editor("prices", element, () =>
    Object.fromEntries([...boxes].map(([id, box]) => [id, Number(box.value)])),
  );
}
