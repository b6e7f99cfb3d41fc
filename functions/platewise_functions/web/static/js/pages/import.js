// A person's own recipes, and bringing in more.
import { get, getAll, post, saveJson } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { go, link, refresh } from "../core/router.js";
import { tile } from "../recipes/tile.js";
import { button, field, form, guarded, iconLink, input, submit } from "../ui/controls.js";
import { sheet } from "../ui/sheet.js";
import { card, empty, notice, pageHead } from "../ui/states.js";

const MOST_BYTES = 4 * 2 ** 20;
const EXAMPLE =
  "Lentil soup\nServes 4\n\nIngredients\n250 g red lentils\n1 onion\n\nMethod\nSimmer for 20 minutes.";

async function bring(file) {
  if (file.size > MOST_BYTES)
    throw new Error("That file is over 4 MB. Use the command line: platewise import FILE.");
  const { recipes, skipped, added, notShown } = await post("/recipes/import", file);
  if (added === 1 && recipes.length === 1 && !skipped.length) return go("recipe", recipes[0].id);
  await refresh();
  const [known, unready] = [recipes.length - added, recipes.filter((one) => !one.plannable).length];
  sheet(`${count(added, "recipe")} added`, [
    known > 0 && h("p", `You already had ${count(known, "recipe")} in it.`),
    unready > 0 &&
      h("p", `Before they can be planned, open those marked “Needs your help” (${unready}).`),
    skipped.map(({ name, reason }) => notice([h("b", `Skipped ${name}. `), reason], "warn")),
    notShown > 0 && h("p.muted", `The report leaves out ${notShown} more.`),
  ]);
}

async function exportAll() {
  const { nextCursor, ...whole } = await get("/recipes/export");
  for (let cursor = nextCursor; cursor; ) {
    const part = await get("/recipes/export", { cursor });
    whole["@graph"].push(...part["@graph"]);
    cursor = part.nextCursor;
  }
  saveJson(whole, "platewise-recipes.json");
}

// What was typed and not yet imported outlasts a look at another page.
let draft = "";
addEventListener("beforeunload", (event) => draft.trim() && event.preventDefault());

async function pasted({ text }) {
  draft = "";
  await bring(new Blob([text])).catch((error) => {
    draft = text;
    throw error;
  });
}

async function picked({ target }) {
  const [file] = target.files;
  // Emptied, so that the same file can be picked again.
  if (file) await bring(file).finally(() => target.form.reset());
}

export default async function ownRecipes() {
  const own = await getAll("/recipes", { own: true });
  const text = h("textarea", {
    name: "text",
    rows: 6,
    required: true,
    placeholder: EXAMPLE,
    value: draft,
    oninput: ({ target }) => {
      draft = target.value;
    },
  });
  return [
    pageHead("The cookbook", "Your recipes", iconLink("back", "All recipes", link("recipes"))),
    h(
      ".columns",
      card(
        "Paste one",
        null,
        form(
          ".stack",
          pasted,
          field("Its name, ingredients and steps", text),
          h(".row.end", submit("Import")),
        ),
      ),
      card(
        "Bring a file",
        null,
        h(
          "p.muted",
          "A saved web page, an export from Mealie, Tandoor, Paprika or Nextcloud Cookbook, a CSV, or schema.org JSON.",
        ),
        h(
          "form",
          field("A file of up to 4 MB", input("file", { type: "file", onchange: guarded(picked) })),
        ),
      ),
    ),
    own.length
      ? [
          h(
            ".card-head",
            h("h2", count(own.length, "recipe")),
            button("Export", exportAll, { icon: "download" }),
          ),
          h(".tiles", own.map(tile)),
        ]
      : empty(
          "recipes",
          "None yet",
          "Your own recipes stay private, and are planned like any other.",
        ),
  ];
}
