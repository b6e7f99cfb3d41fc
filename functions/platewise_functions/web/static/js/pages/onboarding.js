import { conversation, transcript } from "../chat/conversation.js";
import { hush } from "../chat/voice.js";
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { link } from "../core/router.js";
import { signOut } from "../core/session.js";
import { button, iconButton } from "../ui/controls.js";
import { brand } from "../ui/shell.js";

const STEPS = [
  "Your fitness",
  "Your goal and health",
  "Your equipment",
  "What you eat",
  "Your targets",
  "Your meals",
  "Your workouts",
  "Water",
  "Supplements",
];

function stepper({ currentState, totalStates, completedStates, isComplete }) {
  const mark = (_, n) =>
    h("i", { class: completedStates.includes(n + 1) ? "done" : n + 1 === currentState && "now" });
  const range = { "aria-valuenow": completedStates.length, "aria-valuemax": totalStates };
  return [
    h("p.eyebrow", isComplete ? "All done" : `Step ${currentState} of ${totalStates}`),
    h("h1", isComplete ? "Welcome to the table" : STEPS[currentState - 1]),
    h(".stepper", { role: "progressbar", "aria-label": "Steps done", ...range }, STEPS.map(mark)),
  ];
}

/** The device knows it, and the first week depends on it. If this fails, the coach asks. */
function offerTimeZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  // Step 4 counts as answered only once it is sent allergens, so this skips no question.
  return post("/onboarding/step", { step: 4, data: { timeZone } }).catch(() => null);
}

/** Resolves once the last question is answered and the person moves on to their week. */
export default async function onboarding(progress) {
  const head = h("div", stepper(progress));
  const earlier = await transcript();
  if (!earlier.length) await offerTimeZone();
  await new Promise((resolve) => {
    function after(reply) {
      fill(head, stepper(reply.progress));
      chat.offer(reply.quickReplies);
      if (!reply.progress.isComplete) return;
      const onward = button("See my week", resolve, { class: "primary", icon: "arrow" });
      fill(chat.element.querySelector(".composer"), onward);
      chat.offer([]);
      onward.focus();
    }
    const chat = conversation((body) => post("/chat/onboarding", body), after);
    const tools = h(".row", chat.voiceSwitch, iconButton("out", "Sign out", signOut));
    fill(document.body, h("main.onboarding", h(".row.spread", brand(), tools), head, chat.element));
    for (const { role, text } of earlier) chat.say(role, text);
    if (!earlier.at(-1)?.text.includes(progress.prompt)) chat.say("assistant", progress.prompt);
    chat.offer(progress.quickReplies);
  });
  hush();
  history.replaceState(null, "", link("week"));
}
