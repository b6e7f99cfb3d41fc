// The coach, over whichever page is open. That page is drawn again after each thing it does.
import { get, pause, post, remove } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { loadProfile } from "../core/profile.js";
import { refresh } from "../core/router.js";
import { iconButton } from "../ui/controls.js";
import { confirmed, sheet } from "../ui/sheet.js";
import { changeList } from "../week/changes.js";
import { conversation, transcript } from "./conversation.js";
import { hush } from "./voice.js";

const HELLO =
  "Ask about your meals, training or water, tell me what you ate, or have me change the plan.";
const STARTERS = ["What's for dinner?", "What's my next workout?", "I drank a glass of water"];
const POLLS = 90;

export async function open() {
  const earlier = await transcript();

  async function after(reply) {
    let { run } = reply;
    for (let n = 0; run?.status === "running" && n < POLLS; n++) {
      await pause(2000);
      run = await get(`/runs/${run.id}`);
      if (run.status !== "running")
        chat.say("assistant", run.question?.text ?? run.message ?? "That is done.");
    }
    if (run?.question && (run !== reply.run || !reply.quickReplies.length))
      chat.offer(run.question.options.map(({ label }) => label));
    if (run?.changes.length)
      chat.add(
        h("details.message.assistant", h("summary", "Before and after"), changeList(run.changes)),
      );
    await loadProfile();
    await refresh();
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

  const chat = conversation((body) => post("/chat", body), after);
  const tools = [chat.voiceSwitch, iconButton("bin", "Clear the conversation", clear)];
  sheet("Coach", chat.element, { kind: "coach", tools }).closed.then(hush);
  for (const { role, text } of earlier) chat.say(role, text);
  const last = earlier.at(-1);
  if (last?.agentType === "general") chat.offer(last.quickReplies);
  else greet();
  if (matchMedia("(hover: hover)").matches) chat.element.querySelector("input").focus();
}
