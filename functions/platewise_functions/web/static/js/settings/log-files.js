// @ts-check
// Bringing in history from other apps, and taking the log out as CSV.
import { download, get, pause, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { button, field, guarded, input } from "../ui/controls.js";
import { notice } from "../ui/states.js";

const MOST_BYTES = 4 * 2 ** 20;
const SKIPPED_SHOWN = 50;

/** @param {Api<"ImportedLog">} imported */
function outcome({ added, alreadyThere, skipped, skippedNotShown, notes }) {
  const left = skipped.length + skippedNotShown;
  const rows = skipped
    .slice(0, SKIPPED_SHOWN)
    .map(({ row, reason }) => h("li", `Row ${row}: ${reason}`));
  return notice([
    h(
      "b",
      `${number(added)} added, ${number(alreadyThere)} there already, ${number(left)} skipped.`,
    ),
    notes.map((text) => h("p", text)),
    left > 0 && h("details", h("summary", "Why rows were skipped"), h("ul", rows)),
  ]);
}

export function logFiles() {
  const status = h(".stack", { role: "status" });
  /** @param {File} file @param {string} [dates] */
  async function send(file, dates) {
    if (file.size > MOST_BYTES)
      throw new Error("The file is over 4 MB. Zip it, and choose the zip.");
    fill(status, h("progress", { "aria-label": "Reading the file" }));
    // As bytes, since a gateway would re-encode what it takes for text.
    const body = new Blob([file], { type: "application/octet-stream" });
    /** @type {Api<"ImportedLog"> | Api<"Outcome">} */
    const answer = await post("/log/import", body, {
      query: { dates },
      headers: { Prefer: "respond-async" },
    });
    let { run } = /** @type {Partial<Api<"Outcome">>} */ (answer);
    while (run?.status === "running") {
      const { added, alreadyThere, total } = /** @type {Api<"ImportedLog">} */ (run.imported);
      fill(
        status,
        h("progress", { value: added + alreadyThere, max: total, "aria-label": "Importing" }),
        h("small", `${number(added + alreadyThere)} of ${number(total)}`),
      );
      await pause(700);
      run = await get(`/runs/${run.id}`);
    }
    if (run?.error) throw new Error(run.error.detail);
    fill(status, outcome(run?.imported ?? /** @type {Api<"ImportedLog">} */ (answer)));
  }
  /** @param {File} file @param {string} [dates] @returns {Promise<void>} */
  const bring = (file, dates) =>
    send(file, dates).catch((/** @type {Failure} */ error) => {
      const orders = { day_first: "The day comes first", month_first: "The month comes first" };
      const choices = Object.entries(orders).map(([order, text]) =>
        button(text, () => bring(file, order)),
      );
      fill(
        status,
        notice(error.message, "warn"),
        error.code === "ambiguous_dates" && h(".row", choices),
      );
    });
  const onchange = guarded(async (/** @type {On} */ { target }) => {
    if (target.files?.length) await bring(target.files[0]);
    target.value = "";
  });
  return [
    field(
      "Import history",
      input("history", { type: "file", onchange }),
      "A CSV from Strong, Hevy, MyFitnessPal or Cronometer, or from your scales.",
    ),
    status,
    h(
      ".row",
      button("Export the log as CSV", () => download("/log/export", "platewise-log.csv"), {
        icon: "download",
      }),
    ),
  ];
}
