import { conversation, transcript } from "../chat/conversation.js";
import { hush } from "../chat/voice.js";
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { loadProfile } from "../core/profile.js";
import { link } from "../core/router.js";
import { signOut } from "../core/session.js";
import { allergyChips } from "../onboarding/allergies.js";
import { firstWeek } from "../onboarding/first-week.js";
import { summary } from "../onboarding/summary.js";
import { tasteChips } from "../onboarding/tastes.js";
import { button, iconButton } from "../ui/controls.js";
import { brand } from "../ui/shell.js";
import { card } from "../ui/states.js";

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
    h("h1", { tabindex: -1 }, isComplete ? "Welcome to the table" : STEPS[currentState - 1]),
    h(".stepper", { role: "progressbar", "aria-label": "Steps done", ...range }, STEPS.map(mark)),
  ];
}

/** The device knows it, and the first week depends on it. If this fails, the coach asks. */
function offerTimeZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const step = { step: 6, data: { timeZone }, keepOpen: true };
  return post("/onboarding/step", step).catch(() => null);
}

/** The last screen: the coach's closing words, any question on the plan, and what was stored. */
async function ending(reply, onward) {
  await loadProfile();
  const week = firstWeek(reply.run);
  const element = h(
    ".ending",
    h(
      ".stack",
      h(
        ".message.assistant",
        reply.closingLines.map((line) => h("p", line)),
      ),
      week.element,
      card("Is this right?", null, summary(reply.summary, week.planAgain)),
    ),
    button("See my week", onward, { class: "primary", icon: "arrow" }),
  );
  return { element, watch: week.watch };
}

/** Resolves once the last question is answered and the person moves on to their week. */
export default async function onboarding(first) {
  let progress = first;
  const head = h("div", stepper(progress));
  const earlier = await transcript();
  if (!earlier.length) await offerTimeZone();
  await new Promise((resolve) => {
    async function after(reply) {
      progress = reply.progress;
      fill(head, stepper(progress));
      allergies.show(progress.allergyChips);
      tastes.show(progress.tasteChoices);
      chat.offer(reply.quickReplies ?? progress.quickReplies);
      if (!progress.isComplete) return;
      // With no summary, it was finished on another device.
      if (!reply.summary.length) return reply.referral || resolve();
      const last = await ending(reply, resolve);
      chat.element.replaceWith(last.element);
      head.querySelector("h1").focus();
      await last.watch();
    }
    function afterTick(view) {
      // The open question may be about that allergy, or have been answered on another device.
      const { prompt, isComplete } = view.progress;
      if (!isComplete && prompt !== progress.prompt) chat.say("assistant", prompt);
      return after(view);
    }
    const chat = conversation((body) => post("/chat/onboarding", body), after);
    const allergies = allergyChips(afterTick);
    const tastes = tasteChips();
    chat.log.after(allergies.element, tastes.element);
    tastes.show(progress.tasteChoices);
    allergies.show(progress.allergyChips);
    const tools = h(".row", chat.voiceSwitch, iconButton("out", "Sign out", signOut));
    fill(document.body, h("main.onboarding", h(".row.spread", brand(), tools), head, chat.element));
    for (const { role, text } of earlier) chat.say(role, text);
    if (!earlier.at(-1)?.text.includes(progress.prompt)) chat.say("assistant", progress.prompt);
    chat.offer(progress.quickReplies);
  });
  hush();
  history.replaceState(null, "", link("week"));
}
