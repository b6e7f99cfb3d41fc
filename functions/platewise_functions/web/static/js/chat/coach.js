// The coach, over whichever page is open. That page is drawn again after each thing it does.
import { get, pause, post, remove } from "../core/api.js";
import { fill } from "../core/dom.js";
import { loadProfile } from "../core/profile.js";
import { refresh } from "../core/router.js";
import { iconButton } from "../ui/controls.js";
import { confirmed, sheet } from "../ui/sheet.js";
import { toast } from "../ui/toast.js";
import { answerTo, replyOf } from "./answers.js";
import { replyCards } from "./cards.js";
import { conversation, transcript } from "./conversation.js";
import { hush } from "./voice.js";

const HELLO =
  "Ask about your meals, training or water, tell me what you ate, or have me change the plan.";
const STARTERS = ["What's for dinner?", "What's my next workout?", "I drank a glass of water"];
const POLLS = 90;
const PLAINLY = {
  yes: /^(y|yes|yeah|yep|ok|okay|sure)( please)?\W*$/i,
  no: /^(n|no|nope)( thanks)?\W*$/i,
};

/** Undo, Yes and No are buttons on their own message, so they are not offered again. */
function chipsFor(quickReplies, run) {
  if (run?.question?.kind === "confirm") return [];
  if (run?.question) return run.question.options.map(({ label }) => label);
  // A question that lapsed leaves its options behind in the history.
  if (run?.status === "cancelled") return [];
  return quickReplies.filter((text) => text !== "Undo");
}

async function refreshPage() {
  await loadProfile();
  await refresh();
}

export async function open() {
  const cards = replyCards({
    undo: (changeId) => chat.exchange(null, () => post("/commands/undo", { changeId })),
    answer: (run, option) => chat.exchange(option.label, () => answerTo(run, option)),
  });
  const earlier = await transcript();
  await cards.recall(earlier.map(({ runId }) => runId));

  function show(
    { response, quickReplies, changeId, run },
    bubble = chat.say("assistant", response),
  ) {
    cards.attach(bubble, { changeId, run });
    chat.offer(chipsFor(quickReplies, run));
  }

  function after(reply, bubble) {
    show(reply, bubble);
    // Not waited for, since the box takes no new message until this returns.
    seeThrough(reply.run).catch((error) => toast(error.message, { problem: true }));
  }

  async function seeThrough(first) {
    let run = first;
    for (let n = 0; run?.status === "running" && n < POLLS; n++) {
      await pause(2000);
      run = await get(`/runs/${run.id}`);
      if (run.status !== "running") show(replyOf(run));
    }
    await Promise.all([cards.catchUp(), refreshPage()]);
  }

  function greet() {
    chat.say("assistant", HELLO);
    chat.offer(STARTERS);
  }

  async function clear() {
    if (
      !(await confirmed(
        "Clear this conversation?",
        "Your plans and log stay as they are.",
        "Clear",
      ))
    )
      return;
    await remove("/chat/history");
    fill(chat.log);
    greet();
  }

  // Meanwhile another device may have answered, or undone something.
  const onReturn = () => document.hidden || cards.catchUp();

  // Another device, or an assistant, may have asked something since. This answers what is seen.
  function answering(message) {
    const run = cards.onShow();
    const option = run?.question.options.find(({ id }) => PLAINLY[id]?.test(message));
    return option && (() => answerTo(run, option));
  }

  /** A yes is never sent to a question that this device has not shown: it is shown instead. */
  async function deliver(body) {
    const { items } = PLAINLY.yes.test(body.message) ? await get("/runs", { limit: 1 }) : {};
    const unseen = items?.find((run) => run.question && !cards.hasShown(run.id));
    if (unseen?.kind === "chat") return { ...replyOf(unseen), unheard: true };
    return post("/chat", body);
  }

  const chat = conversation(deliver, after, answering);
  const tools = [chat.voiceSwitch, iconButton("bin", "Clear the conversation", clear)];
  const listening = new AbortController();
  for (const type of ["focus", "visibilitychange"])
    addEventListener(type, onReturn, { signal: listening.signal });
  sheet("Coach", chat.element, { kind: "coach", tools }).closed.then(() => {
    listening.abort();
    hush();
  });
  for (const { role, text, runId, changeId, undone, modelText } of earlier)
    cards.attach(chat.say(role, text, modelText), { changeId, run: cards.run(runId), undone });
  const last = earlier.at(-1);
  if (last?.agentType === "general") chat.offer(chipsFor(last.quickReplies, cards.run(last.runId)));
  else greet();
  if (matchMedia("(hover: hover)").matches) chat.element.querySelector("input").focus();
}
